-- One row: how the two runs' postings overlap.
SELECT
    count(*) FILTER (method_before IS NOT NULL AND method_after IS NOT NULL) AS n_both,
    count(*) FILTER (is_changed) AS n_changed,
    count(*) FILTER (method_after IS NULL) AS n_before_only,
    count(*) FILTER (method_before IS NULL) AS n_after_only
FROM {{ ref('both_runs') }}
