-- The result of scoring.
SELECT id AS {{ id | identifier }}, probability, lower, upper, (probability >= {{ threshold }}) AS predicted
FROM {{ ref('scores') }} AS scores
ORDER BY scores.id
