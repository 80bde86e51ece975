-- The posting's nearest neighbours.
SELECT found.nearness, pool.id, codes.code, found.similarity, found.same_sector, pool.skill_ids
FROM {{ ref('neighbours') }} AS found
INNER JOIN {{ ref('situations') }} AS posting ON found.posting_id = posting.posting_id
INNER JOIN {{ ref('blend_pool') }} AS pool ON posting.near_id = pool.scope_id AND found.neighbour_id = pool.id
INNER JOIN {{ ref('blend_codes') }} AS codes ON found.code = codes.code_id
