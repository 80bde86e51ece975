-- What the open postings of each cell give each code: the part of their probabilities that the correction keeps, and
-- the code's part of all the rest, which is `thin`. The code's variances are shared out by doubt.
WITH kept AS (
    SELECT sums.cell_id, sums.status, sums.code, sums.summed * coalesce(correction.keep, 1) AS kept, sums.doubt
    FROM {{ ref('share_sums') }} AS sums LEFT JOIN {{ ref('correction') }} AS correction ON sums.code = correction.code
    WHERE sums.is_open
),

rest AS (
    SELECT cell_id, status, greatest(exact_sum(n), 0) AS rest
    FROM (
        SELECT cell_id, status, n FROM {{ ref('row_counts') }} WHERE kind = 'open'
        UNION ALL
        SELECT cell_id, status, -kept FROM kept
    ) AS both_sides
    GROUP BY ALL
),

parts AS (
    SELECT cell_id, status, code, kept, doubt, 0e0 AS thin FROM kept
    UNION ALL
    SELECT cell_id, status, cut_code, 0, 0, rest * spread
    FROM rest CROSS JOIN (
        SELECT cut_code, exact_sum(spread) / (SELECT exact_sum(spread) FROM {{ ref('correction') }}) AS spread
        FROM {{ ref('correction') }} INNER JOIN {{ ref('code_levels') }} USING (code)
        WHERE spread > 0
        GROUP BY cut_code
    ) AS spreads
)

SELECT
    parts.cell_id,
    parts.status,
    coalesce(hierarchy.cut_code, parts.code) AS code,
    parts.kept,
    parts.doubt,
    parts.thin
FROM parts LEFT JOIN {{ ref('code_levels') }} AS hierarchy ON parts.code = hierarchy.code
