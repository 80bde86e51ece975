-- The adverts that have a label.
SELECT adverts.*
FROM {{ ref('adverts') }} AS adverts
SEMI JOIN {{ ref('labels') }} AS labels ON adverts.id = labels.id
