-- The heaviest code wins or, among totals within 1e-9, that of the nearest neighbour. Confidence is its share.
WITH totals AS MATERIALIZED (SELECT * FROM {{ ref('totals') }}),

tops AS (
    SELECT posting_id, max(weight) AS top_weight, sum(weight) AS all_weight
    FROM totals
    GROUP BY posting_id
)

SELECT
    totals.posting_id,
    arg_min(totals.code, totals.nearest) AS code,
    arg_min(totals.weight / tops.all_weight, totals.nearest) AS confidence,
    if(any_value(totals.is_global), 'knn_global', 'knn') AS method
FROM totals
INNER JOIN tops ON totals.posting_id = tops.posting_id
WHERE totals.weight >= tops.top_weight - to_units(1e-9)
GROUP BY totals.posting_id
