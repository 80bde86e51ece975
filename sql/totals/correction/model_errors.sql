-- Each code's held-out residuals, scaled up to the imputed postings of a part, and what their chance adds to a unit of
-- doubt. A held-out posting has its labelled weight, drawn toward the mean by two postings of its group. All weights
-- are then scaled so that the held-out postings have as much doubt as the imputed ones, as errors go with doubt.
WITH weighed AS (
    SELECT
        if(held.group_code IS NULL, 'ungrouped', 'grouped') AS part,
        held.code,
        held.residual,
        held.doubt + held.residual AS doubt,  -- a posting's residuals add up to its probability that is not kept
        (weight * n_in_group + 2 * (SELECT exact_sum(n * weight) / sum(n) FROM {{ ref('label_weights') }}))
        / (n_in_group + 2) AS held_weight
    FROM {{ ref('residuals') }} AS held
    INNER JOIN {{ ref('label_weights') }} AS weights
        ON
            held.group_code IS NOT DISTINCT FROM weights.group_code
            AND held.source_name IS NOT DISTINCT FROM weights.source_name
),

parts AS (
    SELECT
        part,
        exact_sum(held_weight * doubt) AS held_doubt,
        exact_sum(held_weight * residual) AS thin,
        ratio_of(exact_sum(held_weight * held_weight * doubt), held_doubt) AS mean_weight
    FROM weighed
    GROUP BY part
    HAVING held_doubt > 1e-6
),

by_code AS (SELECT part, code, exact_sum(held_weight * residual) AS residual FROM weighed GROUP BY ALL),

scales AS (SELECT part, exact_sum(doubt) AS all_doubt FROM {{ ref('model_totals') }} GROUP BY part)

SELECT
    part,
    code,
    all_doubt / held_doubt * (coalesce(by_code.residual, 0) - thin * tail_share) AS error,
    all_doubt / held_doubt * mean_weight AS inflation
FROM parts
INNER JOIN scales USING (part)
CROSS JOIN {{ ref('tail_shares') }}
LEFT JOIN by_code USING (part, code)
