-- Each block with a bitmap for each skill that is asked: a list of words, in which a bit is set if that lane's member
-- has the skill.
WITH held AS (
    SELECT
        lanes.pool_id,
        lanes.block_id,
        lanes.word_id,
        1::BIGINT << lanes.lane AS lane_bit,
        unnest(members.skill_ids) AS skill_id
    FROM {{ ref('chunk_pool') }} AS members
    INNER JOIN {{ ref('member_lanes') }} AS lanes ON members.member_id = lanes.member_id
),

sparse AS (
    SELECT block_id, skill_id, word_id, bit_or(lane_bit) AS word
    FROM held
    SEMI JOIN {{ ref('asked_skills') }} AS asked ON pair_key(held.pool_id, held.skill_id) = asked.pool_skill
    GROUP BY ALL
),

skills AS (
    SELECT block_id, skill_id, list(word_id) AS held_in, list(word) AS held_words
    FROM sparse
    GROUP BY block_id, skill_id
    UNION ALL
    SELECT block_id, 0, [], [] FROM {{ ref('blocks') }}
),

lists AS (
    SELECT
        block_id,
        list(skill_id) AS block_skills,
        list(list_transform(word_ids, lambda id: value_of(id, held_in, held_words, 0))) AS bitmaps
    FROM skills INNER JOIN {{ ref('blocks') }} USING (block_id)
    GROUP BY block_id
)

SELECT * EXCLUDE (word_ids) FROM lists INNER JOIN {{ ref('blocks') }} USING (block_id)
