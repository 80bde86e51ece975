-- How many rows of each kind a cell has, by group and code.
SELECT cell_id, status, group_code, kind, code, count(*) AS n FROM {{ ref('counted_rows') }} GROUP BY ALL
