-- The grid with both margins exact. Each cell has its postings already. A code that is over its total gives up the
-- same share in every cell, and what a cell gives up goes to the codes that are short.
WITH by_code AS (
    SELECT
        code,
        least(ratio_of(count_sum(imputed), count_sum(shifted)), 1) AS keep,
        greatest(count_sum(imputed) - count_sum(shifted), 0) AS short
    FROM {{ ref('source') }}
    WHERE code IS NOT NULL
    GROUP BY code
),

by_cell AS (
    SELECT cell_id, count_sum(shifted * (1 - keep)) AS freed
    FROM {{ ref('source') }} INNER JOIN by_code USING (code)
    GROUP BY cell_id
)

SELECT
    grid.* REPLACE (
        coalesce(shifted * keep + freed * ratio_of(short, (SELECT count_sum(short) FROM by_code)), 0) AS shifted
    )
FROM {{ ref('source') }} AS grid
LEFT JOIN by_code USING (code)
LEFT JOIN by_cell USING (cell_id)
