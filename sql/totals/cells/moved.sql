-- The grid with each code moved as its ancestor at the level is. None falls under a fiftieth of what it was.
SELECT grid.* REPLACE (grid.shifted * greatest(1 + ratio_of(moves.move, moves.total), 0.02) AS shifted)
FROM {{ ref('source') }} AS grid
LEFT JOIN {{ ref('cuts') }} AS cuts ON grid.code = cuts.code
LEFT JOIN {{ ref('moves') }} AS moves ON grid.cell_id = moves.cell_id AND cuts.cut_code = moves.code
