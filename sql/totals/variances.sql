-- The variance of each cell's total of a code, in three parts:
--   chance     of the cell's own postings, with their copies
--   model      the cell's part of the code's error over all cells. Cells share that error, except as far as a cell
--              holds its groups alone, which is its `concentration`, and at least a tenth. Of the `unknown` error, a
--              cell without given codes bears five times its share
--   the cell   what its given codes leave unknown, and any move that they ask for and the table has not made
WITH factors AS (
    SELECT
        cuts.cut_code AS code,
        ratio_of(exact_sum(sizes.doubt * chance), exact_sum(sizes.doubt)) AS chance,
        ratio_of(exact_sum(sizes.doubt * sampling), exact_sum(sizes.doubt)) AS sampling,
        exact_sum(unknown) AS unknown
    FROM {{ ref('correction') }} AS correction
    INNER JOIN {{ ref('cuts') }} AS cuts ON correction.code = cuts.code
    INNER JOIN (
        SELECT code, count_sum(doubt) + 0.001 AS doubt
        FROM (
            SELECT code, doubt FROM {{ ref('share_sums') }}
            UNION ALL
            SELECT code, 0 FROM {{ ref('correction') }}
        ) AS known
        GROUP BY code
    ) AS sizes ON correction.code = sizes.code
    GROUP BY cuts.cut_code
),

groups AS (
    SELECT wider_id AS cell_id, sum(n) AS n, sum(n) / sum(sum(n)) OVER (PARTITION BY group_code) AS share_of_group
    FROM {{ ref('row_counts') }} INNER JOIN {{ ref('wider') }} AS wider USING (cell_id)
    WHERE kind = 'open'
    GROUP BY wider_id, group_code
),

concentrations AS (
    SELECT cell_id, count_sum(n * share_of_group) / sum(n) AS concentration FROM groups GROUP BY cell_id
),

doubts AS (
    SELECT
        cell_id,
        code,
        imputed,
        shifted,
        {{ dispersion }} * if({{ is_cut }}, coalesce(at_level.doubt, 0) + thin, summed.doubt) AS own_doubt,
        own_doubt * if(moves.is_checked IS FALSE, 5, 1) AS exposure,
        moves.move,
        moves.variance AS of_gap
    FROM {{ ref('summed') }} AS summed LEFT JOIN {{ ref('wider_doubts') }} AS at_level USING (cell_id, code)
    LEFT JOIN {{ ref('moves') }} AS moves USING (cell_id, code)
),

by_code AS (
    SELECT code, count_sum(own_doubt) AS all_doubt, count_sum(exposure) AS all_exposure FROM doubts GROUP BY code
)

SELECT
    cell_id,
    code,
    own_doubt * greatest(chance, 1) * greatest(ratio_of(shifted, imputed), 1)
    + coalesce(all_doubt * sampling, 0) * ratio_of(own_doubt, all_doubt)
    * greatest(ratio_of(own_doubt, all_doubt), concentration, 0.1)
    + coalesce(unknown, 0) * ratio_of(exposure, all_exposure)
    * greatest(ratio_of(exposure, all_exposure), concentration, 0.1)
    + coalesce(of_gap * (1 - ratio_of(own_doubt, all_doubt)) + (shifted - imputed - move) ** 2, 0)
        AS variance
FROM doubts
INNER JOIN by_code USING (code)
LEFT JOIN factors USING (code)
LEFT JOIN concentrations USING (cell_id)
