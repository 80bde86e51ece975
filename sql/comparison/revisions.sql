-- Each total in two runs, and its change by cause. A cause is what its postings count for now, less what they did.
-- What the five causes leave comes from the `correction`, which each run works out anew.
WITH by_status AS (
    SELECT wider.wider_id AS cell_id, cuts.cut_code AS code, status, sign, sign * (certain + fixed + imputed) AS part
    FROM (
        SELECT *, -1 AS sign FROM {{ ref('before_grid') }}
        UNION ALL
        SELECT *, 1 FROM {{ ref('after_grid') }}
    ) AS grids
    INNER JOIN {{ ref('wider') }} AS wider ON grids.cell_id = wider.cell_id
    LEFT JOIN {{ ref('cuts') }} AS cuts ON grids.code = cuts.code
),

parts AS (
    SELECT cell_id, code, total AS before, 0e0 AS after, 'total' AS cause, 0e0 AS part FROM {{ ref('before_totals') }}
    UNION ALL
    SELECT cell_id, code, 0, total, 'total', 0 FROM {{ ref('after_totals') }}
    UNION ALL
    SELECT cell_id, code, 0, 0, if(status = 'moved', if(sign > 0, 'new', 'departed'), status), part FROM by_status
    WHERE part <> 0
)

SELECT
    cell_id,
    code,
    count_sum(before) AS total_before,
    count_sum(after) AS total_after,
    total_after - total_before AS change,
    {% for cause in ['new', 'departed', 'vendor', 'reviews', 'recoding'] %}
    count_sum(if(cause = {{ cause }}, part, 0)) AS {{ cause | identifier }},
    {% endfor %}
    round(change - count_sum(if(cause = 'same', 0, part)), 9) + 0 AS correction
FROM parts
GROUP BY cell_id, code
