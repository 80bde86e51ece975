-- The postings whose code changed.
SELECT runs.id AS {{ id | identifier }}, runs.code_before, runs.code_after, runs.method_before, runs.method_after
FROM {{ ref('both_runs') }} AS runs
WHERE runs.is_changed
ORDER BY runs.id
