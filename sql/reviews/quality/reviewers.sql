-- What stands of each reviewer's decisions. `postings` counts the copies too.
SELECT
    reviewer,
    count(*) FILTER (copy_of IS NULL AND is_code(decision)) AS codes,
    count(*) FILTER (copy_of IS NULL AND NOT is_code(decision)) AS cannot_tell,
    count(*) AS postings
FROM {{ ref('standing') }}
GROUP BY reviewer
ORDER BY reviewer
