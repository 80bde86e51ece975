-- Each code's weight among a posting's neighbours, in units of 10^-12.
-- A neighbour weighs its similarity, times the boost if it is in the posting's sector.
SELECT
    posting_id,
    is_global,
    code,
    sum(to_units(vote_weight(similarity, same_sector, {{ sector_boost }})))::DOUBLE AS weight,
    min(nearness) AS nearest
FROM {{ ref('neighbours') }}
WHERE is_global OR nearness <= {{ k }}
GROUP BY posting_id, is_global, code
