-- The sums of p (1 - p) at a level, added up to each wider cell.
SELECT wider.wider_id AS cell_id, doubts.code, sum(doubts.doubt)::DOUBLE AS doubt
FROM {{ ref('level_doubts') }} AS doubts INNER JOIN {{ ref('wider') }} AS wider ON doubts.cell_id = wider.cell_id
GROUP BY ALL
