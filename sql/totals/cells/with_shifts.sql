-- The grid with its raked totals.
SELECT grid.* REPLACE (raked.shifted AS shifted)
FROM {{ ref('source') }} AS grid
INNER JOIN {{ ref('raked') }} AS raked ON grid.cell_id = raked.cell_id AND grid.code IS NOT DISTINCT FROM raked.code
