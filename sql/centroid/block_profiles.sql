-- Each block with a list for each skill that is asked: how far each candidate's value there rises above its floor.
-- Skills at which none rises are left out.
WITH asked AS MATERIALIZED (
    SELECT * FROM {{ ref('group_skills') }} AS skills
    SEMI JOIN {{ ref('asked_skills') }} AS wanted ON pair_key(skills.group_id, skills.skill_id) = wanted.pool_skill
),

own AS (
    SELECT
        block_id,
        counts.skill_id,
        list(lane) AS lanes,
        list(profile_rise({{ distance }}, lines, per_own * m + per_group * level)) AS rises
    FROM {{ ref('pair_skills') }} AS counts
    INNER JOIN {{ ref('candidate_totals') }} AS lines USING (pair_id)
    INNER JOIN asked ON pair_key(lines.group_id, counts.skill_id) = pair_key(asked.group_id, asked.skill_id)
    GROUP BY block_id, counts.skill_id
),

-- Shrinkage also lifts the candidates that never had a skill, by an amount that depends on the group's count alone.
levels AS (
    SELECT
        group_id,
        block_id,
        level,
        list(profile_rise({{ distance }}, lines, per_group * level) ORDER BY lane) AS others
    FROM {{ ref('candidate_totals') }} AS lines
    INNER JOIN (SELECT DISTINCT group_id, level FROM asked) AS seen USING (group_id)
    GROUP BY ALL
),

dense AS (
    SELECT
        block_id,
        skill_id,
        weight,
        list_transform(  -- noqa: PRS
            others, lambda other, lane: value_of(lane::INTEGER, lanes, rises, other)
        ) AS rises
    FROM asked
    INNER JOIN levels USING (group_id, level)
    LEFT JOIN own USING (block_id, skill_id)
    WHERE lanes IS NOT NULL OR level > 0
    UNION ALL
    SELECT block_id, 0, 0, list_transform(floors, lambda one: 0e0) FROM {{ ref('candidate_blocks') }}
),

lists AS (
    SELECT
        block_id,
        list(skill_id) AS block_skills,
        list(if(is_weighted({{ distance }}), list_transform(rises, lambda one: one * weight), rises)) AS rises
    FROM dense
    GROUP BY block_id
)

SELECT * EXCLUDE (sizes)
FROM {{ ref('candidate_blocks') }}
INNER JOIN lists USING (block_id)
INNER JOIN {{ ref('sector_terms') }} USING (block_id)
