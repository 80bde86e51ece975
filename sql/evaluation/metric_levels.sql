-- Accuracy with the codes cut to each level. Codes that are words have no levels.
WITH depth AS (
    SELECT mode(own_level ORDER BY truth) AS n_levels
    FROM (
        SELECT truth, min(depths.tried) AS own_level
        FROM (SELECT DISTINCT truth FROM {{ ref('outcomes') }}) AS codes CROSS JOIN range(1, 21) AS depths (tried)
        WHERE regexp_full_match(truth, '[\d.]+') AND cp_level(truth, depths.tried) = truth
        GROUP BY truth
    ) AS measured
),

pairs AS (
    SELECT place, variant, code, truth, is_decided, count(*) AS n FROM {{ ref('outcomes') }} GROUP BY ALL
),

cut AS (
    SELECT *, coalesce(cp_level(code, code_level) = cp_level(truth, code_level), FALSE) AS is_right
    FROM pairs CROSS JOIN (SELECT unnest(range(1, n_levels + 1)) AS code_level FROM depth) AS code_levels
)

SELECT
    code_level AS level,
    variant,
    sum(n * is_right::INTEGER) / sum(n) AS accuracy,
    sum(n * is_right::INTEGER) FILTER (is_decided) / sum(n) FILTER (is_decided) AS decided_accuracy
FROM cut
GROUP BY code_level, place, variant
ORDER BY code_level DESC, place ASC
