-- The adverts that have a label.
SELECT adverts.*
FROM {{ ref('text_adverts') }} AS adverts
SEMI JOIN {{ ref('text_labels') }} AS labels ON adverts.id = labels.id
