-- The held-out residuals of each group, source and code. `doubt` sums p (1 - p).
SELECT
    group_code,
    source_name,
    code,
    steady_sum(residual) AS residual,
    steady_sum(probability * (1 - probability)) AS doubt
FROM {{ ref('held_out_errors') }}
GROUP BY ALL
