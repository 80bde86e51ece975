-- A format 1 model's tokens, with the name of each kind in place of its number.
SELECT old.* EXCLUDE (kind), kinds.kind
FROM {{ ref('old_values') }} AS old
INNER JOIN (SELECT unnest({{ numbers }}, recursive := TRUE)) AS kinds ON old.kind = kinds.number
