-- The lowest threshold at which each method reaches the wanted accuracy. It is NULL if none does.
SELECT
    variant,
    min(threshold) FILTER (accuracy >= {{ wanted }}) AS threshold,
    coalesce(max(share_coded) FILTER (accuracy >= {{ wanted }}), 0) AS share_coded,
    arg_min(accuracy, kept.threshold) FILTER (accuracy >= {{ wanted }}) AS accuracy
FROM {{ ref('kept_above') }} AS kept
GROUP BY place, variant
ORDER BY place
