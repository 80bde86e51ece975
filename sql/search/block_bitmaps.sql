-- For each block, a bitmap for each of `block_skills`: a list of words, in which a bit is set if that lane's member
-- has the skill. Skill 0 is nobody's, and pads short queries. When queries are few, skills that none has are left out.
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

asked AS (
    SELECT DISTINCT pair_key(pool_id, skill_id) AS pool_skill
    FROM (SELECT pool_id, unnest(skill_ids) AS skill_id FROM {{ ref('chunk_queries') }}) AS carried
),

sparse AS (
    SELECT block_id, skill_id, word_id, bit_or(lane_bit) AS word
    FROM held
    {% if few_queries %}
    WHERE pair_key(pool_id, skill_id) IN (SELECT asked.pool_skill FROM asked)
    {% endif %}
    GROUP BY ALL
),

skills AS (
    SELECT block_id, skill_id, list(word_id) AS held_in, list(word) AS held_words
    FROM sparse
    GROUP BY block_id, skill_id
    UNION ALL
    SELECT block_id, 0, [], [] FROM {{ ref('blocks') }}
)

SELECT
    skills.block_id,
    list(skills.skill_id) AS block_skills,
    list(list_transform(
        blocks.word_ids, lambda id: coalesce(skills.held_words[list_position(skills.held_in, id)], 0)
    )) AS bitmaps
FROM skills
INNER JOIN {{ ref('blocks') }} AS blocks ON skills.block_id = blocks.block_id
GROUP BY skills.block_id
