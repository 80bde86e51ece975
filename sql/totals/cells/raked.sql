-- One step of raking: each code is scaled to its `target` in each wider cell, and then each cell to its postings.
WITH placed AS (
    SELECT * FROM {{ ref('source') }}
    INNER JOIN (SELECT cell_id, wider_id FROM {{ ref('wider') }}) AS wider USING (cell_id)
),

by_code AS (
    SELECT wider_id, code, ratio_of(any_value(target.shifted), count_sum(placed.shifted)) AS factor
    FROM placed
    INNER JOIN (SELECT cell_id AS wider_id, code, shifted FROM {{ ref('target') }}) AS target USING (wider_id, code)
    GROUP BY wider_id, code
),

scaled AS (
    SELECT placed.* EXCLUDE (wider_id) REPLACE (shifted * coalesce(factor, 1) AS shifted)
    FROM placed LEFT JOIN by_code USING (wider_id, code)
),

by_cell AS (SELECT cell_id, ratio_of(count_sum(imputed), count_sum(shifted)) AS factor FROM scaled GROUP BY cell_id)

SELECT scaled.* REPLACE (shifted * factor AS shifted)
FROM scaled INNER JOIN by_cell USING (cell_id)
