-- Accuracy with the codes cut to each level that most codes have. There is no row if their levels are not known.
WITH depth AS (
    SELECT mode(coalesce(len(levels), 0) ORDER BY code) AS n_levels
    FROM {{ ref('code_levels') }}
    WHERE code IN (SELECT outcomes.truth FROM {{ ref('outcomes') }} AS outcomes)
),

pairs AS (
    SELECT place, variant, code, truth, is_decided, count(*) AS n FROM {{ ref('outcomes') }} GROUP BY ALL
),

cut AS (
    SELECT
        pairs.*,
        code_level,
        coalesce(
            level_of(predicted.levels, code_level) = level_of(actual.levels, code_level), pairs.code = truth, FALSE
        ) AS is_right
    FROM pairs
    LEFT JOIN {{ ref('code_levels') }} AS predicted ON pairs.code = predicted.code
    LEFT JOIN {{ ref('code_levels') }} AS actual ON pairs.truth = actual.code
    CROSS JOIN (SELECT unnest(range(1, n_levels + 1)) AS code_level FROM depth) AS tried
)

SELECT
    code_level AS level,
    variant,
    sum(n * is_right::INTEGER) / sum(n) AS accuracy,
    sum(n * is_right::INTEGER) FILTER (is_decided) / sum(n) FILTER (is_decided) AS decided_accuracy
FROM cut
GROUP BY code_level, place, variant
ORDER BY code_level DESC, place ASC
