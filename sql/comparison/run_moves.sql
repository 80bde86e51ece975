-- How many postings moved from each code to each other.
SELECT code_before, code_after, count(*) AS n
FROM {{ ref('both_runs') }}
WHERE is_changed
GROUP BY ALL
ORDER BY n DESC, code_before ASC, code_after ASC
