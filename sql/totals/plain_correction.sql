-- For probabilities that came with no correction: each is kept, and what they leave goes to the codes by their size.
SELECT code, 1e0 AS keep, exact_sum(size) AS spread, 1e0 AS chance, 0e0 AS sampling, 0e0 AS unknown
FROM (
    SELECT code, summed AS size FROM {{ ref('share_sums') }}
    UNION ALL
    SELECT code, n FROM {{ ref('row_counts') }} WHERE kind = 'given'
) AS sizes
WHERE code IS NOT NULL
GROUP BY code
