-- Accuracy and coverage in each band of each dimension. The split of copies counts only among the twins.
WITH banded AS (
    SELECT
        *,
        unnest(['method', 'pool_size', 'n_skills', 'month', 'twin', 'split']) AS dimension,
        unnest([
            method, size_band(pool_size), length_band(n_skills), strftime(first_seen, '%Y-%m'),
            if(has_twin, 'twin', 'no twin'), split
        ]) AS band
    FROM {{ ref('all_outcomes') }}
)

SELECT
    dimension,
    band,
    variant,
    count(*) AS n,
    avg(is_right) AS accuracy,
    avg(is_right) FILTER (is_decided) AS decided_accuracy,
    count(code) / count(*) AS coverage
FROM banded
WHERE band IS NOT NULL AND (split <> '' OR dimension = 'twin')
GROUP BY dimension, band, place, variant
ORDER BY dimension, try_cast(regexp_extract(band, '^\d+') AS BIGINT), band, place
