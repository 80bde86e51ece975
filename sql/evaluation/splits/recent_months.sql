-- The last months that have labelled postings, and others that were last seen before them.
SELECT DISTINCT date_trunc('month', first_seen)::DATE AS month_start
FROM {{ ref('judged') }}
WHERE month_start > (SELECT min(earlier.last_seen) FROM {{ ref('judged') }} AS earlier)
ORDER BY month_start DESC
LIMIT {{ months }}
