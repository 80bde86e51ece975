-- The posting's neighbours, and the skills that each shares with it.
SELECT
    found.neighbour_id AS id,
    codes.code,
    labels.label,
    found.similarity,
    found.same_sector,
    (
        SELECT string_agg(names.skill, ', ' ORDER BY names.skill) FROM {{ ref('skill_names') }} AS names
        WHERE list_contains(pool.skill_ids, names.skill_id) AND list_contains(asks.skill_ids, names.skill_id)
    ) AS shared_skills
FROM {{ ref('found') }} AS found
INNER JOIN {{ ref('asks') }} AS asks ON found.posting_id = asks.posting_id
INNER JOIN {{ ref('blend_pool') }} AS pool ON asks.near_id = pool.scope_id AND found.neighbour_id = pool.id
INNER JOIN {{ ref('blend_codes') }} AS codes ON found.code = codes.code_id
LEFT JOIN {{ ref('labels') }} AS labels ON labels.kind = 'code' AND codes.code = labels.code
ORDER BY found.nearness
LIMIT 10
