-- Ten bins of equal count over the rows that have a code. Tied confidences stay together, in the bin where they start.
WITH binned AS (
    SELECT
        *,
        10 * (rank() OVER (PARTITION BY place ORDER BY sureness) - 1) // count(*) OVER (PARTITION BY place) + 1 AS bin
    FROM {{ ref('outcomes') }}
    WHERE code IS NOT NULL
)

SELECT place, variant, bin, count(*) AS n, steady_sum(sureness) / n AS confidence, avg(is_right) AS accuracy
FROM binned
GROUP BY place, variant, bin
