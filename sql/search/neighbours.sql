-- Each query's neighbours, with their codes and their exact similarity.
WITH sized AS (
    SELECT
        nearest.posting_id,
        nearest.is_global,
        nearest.nearness,
        members.posting_id AS neighbour_id,
        members.code,
        nearest.sector_code = members.sector_code AS same_sector,
        nearest.n_skills + members.n_skills AS both_sizes,
        key_shared(nearest.match_key, both_sizes)::INTEGER AS shared
    FROM {{ ref('nearest') }} AS nearest
    INNER JOIN {{ ref('chunk_pool') }} AS members ON key_neighbour(nearest.match_key) = members.member_id
)

SELECT * EXCLUDE (both_sizes, shared), shared / (both_sizes - shared) AS similarity
FROM sized
