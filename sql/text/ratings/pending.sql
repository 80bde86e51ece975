-- The units that another rater should see, and who has seen them.
SELECT unit AS {{ id | identifier }}, n_ratings, rated_by
FROM {{ ref('consensus') }} AS consensus
WHERE consensus.outcome = 'needs a rater'
ORDER BY consensus.unit
