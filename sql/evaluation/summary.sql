-- One row for each method, over all splits. Macro F1 averages over the codes that are true or predicted.
WITH code_counts AS (
    SELECT place, code, sum(is_right) AS n_right, count(*) AS n_either
    FROM (SELECT place, is_right, unnest([code, truth]) AS code FROM {{ ref('outcomes') }}) AS sides
    WHERE code IS NOT NULL
    GROUP BY place, code
),

f1 AS (
    SELECT place, steady_sum(n_right / n_either) / count(*) AS macro_f1 FROM code_counts GROUP BY place
),

calibration AS (
    SELECT place, steady_sum(n / all_n * abs(confidence - accuracy)) AS calibration_error
    FROM (SELECT *, sum(n) OVER (PARTITION BY place) AS all_n FROM {{ ref('reliability_bins') }}) AS bins
    GROUP BY place
)

SELECT
    outcomes.variant,
    count(*) AS n,
    avg(outcomes.is_right) AS accuracy,
    avg(outcomes.is_right) FILTER (outcomes.is_decided) AS decided_accuracy,
    count(outcomes.code) / count(*) AS coverage,
    avg(outcomes.in_top_three::INTEGER) AS top3_accuracy,
    f1.macro_f1,
    calibration.calibration_error
FROM {{ ref('outcomes') }} AS outcomes
LEFT JOIN f1 USING (place)
LEFT JOIN calibration USING (place)
GROUP BY place, outcomes.variant, f1.macro_f1, calibration.calibration_error
ORDER BY place
