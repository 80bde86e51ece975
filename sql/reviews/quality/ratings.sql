-- The codes that named reviewers chose themselves, as ratings for Krippendorff's alpha. Each code becomes a number of
-- its own, so that 0110 and 110 differ. "Cannot tell" is a missing value.
SELECT id AS unit, (dense_rank() OVER (ORDER BY decision))::VARCHAR AS value, 1 AS turn
FROM {{ ref('standing') }}
WHERE copy_of IS NULL AND is_code(decision) AND origin NOT IN ('list', 'earlier run')
