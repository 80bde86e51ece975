-- The vote. A neighbour weighs its similarity, times the boost if it is in the posting's sector.
-- The heaviest code wins. Among totals within 1e-9, the code of the nearest neighbour does.
WITH totals AS (
    SELECT
        posting_id,
        is_global,
        code,
        sum(to_units(similarity * if(same_sector, {{ sector_boost }}, 1)))::DOUBLE AS weight,
        min(nearness) AS nearest
    FROM {{ ref('neighbours') }}
    WHERE is_global OR nearness <= {{ k }}
    GROUP BY posting_id, is_global, code
),

postings AS (
    SELECT posting_id, max(weight) AS top_weight, sum(weight) AS all_weight
    FROM totals
    GROUP BY posting_id
)

SELECT
    totals.posting_id,
    arg_min(totals.code, totals.nearest) AS code,
    arg_min(totals.weight / postings.all_weight, totals.nearest) AS confidence,
    if(any_value(totals.is_global), 'knn_global', 'knn') AS method
FROM totals
INNER JOIN postings ON totals.posting_id = postings.posting_id
WHERE totals.weight >= postings.top_weight - 1000
GROUP BY totals.posting_id
