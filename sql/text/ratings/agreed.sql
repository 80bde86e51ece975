-- The label of each unit on which the raters agree.
SELECT unit AS {{ id | identifier }}, (outcome = 'yes') AS label
FROM {{ ref('consensus') }} AS consensus
WHERE consensus.outcome IN ('yes', 'no')
ORDER BY consensus.unit
