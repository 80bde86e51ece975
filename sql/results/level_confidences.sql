-- For each level, the probability that a posting's code is right there. It is the sum over its likely codes that are
-- the same at that level. What is too thinly spread to be kept is divided as the kept runners-up are.
WITH sums AS (
    SELECT
        likely.posting_id,
        max(likely.probability) AS of_best,
        steady_sum(if(likely.code = imputed.code, 0, likely.probability)) AS of_others,
        {% for level in levels %}
        steady_sum(if(
            likely.code <> imputed.code
            AND coalesce(level_of(own.levels, {{ level.number }}), likely.code)
            = coalesce(level_of(chosen.levels, {{ level.number }}), imputed.code), likely.probability, 0
        )) AS of_kin_{{ level.number }},
        {% endfor %}
    FROM {{ ref('likely_codes') }} AS likely
    INNER JOIN {{ ref('imputed_rows') }} AS imputed ON likely.posting_id = imputed.posting_id
    LEFT JOIN {{ ref('code_levels') }} AS own ON likely.code = own.code
    LEFT JOIN {{ ref('code_levels') }} AS chosen ON imputed.code = chosen.code
    GROUP BY likely.posting_id
)

SELECT
    posting_id,
    {% for level in levels %}
    of_best + (1 - of_best) * of_kin_{{ level.number }} / greatest(of_others, 1e-12)
        AS {{ level.confidence | identifier }},
    {% endfor %}
FROM sums
