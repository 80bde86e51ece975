-- A neighbour votes with its similarity, boosted in the same sector. The heaviest code wins or, among totals within
-- 1e-9, that of the nearest neighbour. Confidence is its share of all votes.
WITH totals AS (
    SELECT
        id, pool_name, code, min(nearness) AS nearest,
        sum(similarity * if(same_sector, {{ sector_boost }}, 1) ORDER BY nearness) AS weight,
        weight / sum(weight) OVER (PARTITION BY id) AS share
    FROM {{ ref('neighbours') }}
    GROUP BY id, pool_name, code
    QUALIFY weight >= max(weight) OVER (PARTITION BY id) - 1e-9
)

SELECT id, code, share AS confidence, if(pool_name = '', 'knn_global', 'knn') AS method FROM totals
QUALIFY row_number() OVER (PARTITION BY id ORDER BY nearest) = 1
