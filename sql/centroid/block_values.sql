-- How far each profile's value rises above its floor at each skill, a block's candidates side by side.
-- Where none rises there is no row, except at skill 0, which is there so that every posting meets every block.
WITH own AS (
    SELECT
        block_id,
        skill_id,
        any_value(m_group) AS m_group,
        {% for lane in range(lanes) %}
        max(if(lane = {{ lane }}, m, 0)) AS m_{{ lane }},
        {% endfor %}
    FROM {{ ref('chunk_counts') }}
    GROUP BY block_id, skill_id
),

-- Shrinkage lifts every candidate above its floor at each skill of its group.
lifted AS (
    SELECT blocks.block_id, group_skills.skill_id, group_skills.m_group
    FROM (SELECT * FROM {{ ref('candidate_blocks') }} WHERE is_shrunk) AS blocks
    INNER JOIN (SELECT DISTINCT group_id, skill_id, m_group FROM {{ ref('chunk_counts') }}) AS group_skills
        USING (group_id)
),

counts AS (
    SELECT * FROM own
    UNION ALL BY NAME
    SELECT * FROM lifted ANTI JOIN own USING (block_id, skill_id)
    UNION ALL BY NAME
    SELECT block_id, 0 AS skill_id, 0 AS m_group FROM {{ ref('candidate_blocks') }}
)

SELECT
    pair_key(group_id, skill_id) AS group_skill,
    block_id,
    {% for lane in range(lanes) %}
    profile_value(
        {{ distance }},
        per_own_{{ lane }} * coalesce(m_{{ lane }}, 0) + per_group_{{ lane }} * m_group + floor_t_{{ lane }},
        total_{{ lane }}
    ) - floor_{{ lane }} AS rise_{{ lane }},
    floor_{{ lane }},
    {% endfor %}
FROM counts INNER JOIN {{ ref('candidate_blocks') }} USING (block_id)
