-- At each level of the codes' shape, the variance of the held-out residuals over the one that their probabilities
-- claim. It is drawn toward 1 by 20 postings. Level 0 is the code itself. A level at which the shape joins no codes may
-- join some in a classification, and gets nine tenths of their own figure there, as is usual for a coarser level.
WITH cuts AS MATERIALIZED (
    SELECT
        code,
        level,
        dense_rank() OVER (
            ORDER BY level, if(level = 0, code, coalesce(level_of(shape_levels(code), level), code))
        ) AS cut_id
    FROM {{ ref('blend_codes') }} CROSS JOIN range(6) AS levels (level)
),

by_posting AS (
    SELECT level, cut_id, steady_sum(probability) AS probability, steady_sum(residual) AS residual
    FROM {{ ref('held_out_errors') }} INNER JOIN cuts USING (code)
    GROUP BY level, cut_id, posting_id
),

by_code AS (
    SELECT
        level,
        n_held,
        steady_sum(residual * residual) - steady_sum(residual) ** 2 / n_held AS observed,
        steady_sum(probability * probability) AS sum_of_squares
    FROM by_posting
    CROSS JOIN (SELECT count(DISTINCT posting_id) AS n_held FROM {{ ref('held_out_errors') }}) AS held
    GROUP BY level, cut_id, n_held
)

SELECT
    level::INTEGER AS level,
    if(level > 0 AND count(*) = max(count(*)) OVER (), 0.9, 1)
    * (steady_sum(observed) + 20) / (max(n_held) - steady_sum(sum_of_squares) + 20) AS dispersion
FROM by_code
GROUP BY level
