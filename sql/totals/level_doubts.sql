-- The sum of p (1 - p) in each cell, where p is a posting's probability of a code at the level.
SELECT cell_id, code, partial_sum(greatest(p * (1 - p), 0)) AS doubt
FROM (
    SELECT shares.cell_id, cuts.cut_code AS code, sum(on_grid(shares.share, 2e0)) AS p
    FROM {{ ref('shares') }} AS shares INNER JOIN {{ ref('cuts') }} AS cuts ON shares.code = cuts.code
    GROUP BY shares.id, shares.cell_id, cuts.cut_code
) AS by_posting
GROUP BY cell_id, code
