-- A split for each value of the user's own column.
SELECT min(folds.fold) AS split, judged.posting_id, NULL::DATE AS before
FROM {{ ref('judged') }} AS judged
INNER JOIN {{ ref('picked_folds') }} AS folds ON judged.id = folds.id
WHERE folds.fold IS NOT NULL
GROUP BY judged.posting_id
