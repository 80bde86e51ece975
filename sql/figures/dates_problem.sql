-- Totals by month or year need dates.
SELECT 'totals by month or year need a date. Name its column with --date.' AS problem
FROM {{ ref('input_counts') }}
WHERE n_dated = 0 AND n_postings > 0
