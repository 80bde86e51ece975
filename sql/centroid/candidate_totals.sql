-- Each candidate's `total`, the sum of distance_total over all skills, and its value at a skill that its group lacks.
-- The skills that a candidate never had differ only in their group's count, so they are taken together by that count.
WITH levels AS (
    SELECT group_id, level, sum(exact_weight) AS weight
    FROM {{ ref('group_skills') }}
    GROUP BY ALL
),

all_levels AS (
    SELECT * FROM levels
    UNION ALL
    SELECT
        group_id,
        0,
        (SELECT sum(weights.weight) FROM {{ ref('skill_weights') }} AS weights) - coalesce(sum(weight), 0)
    FROM (SELECT DISTINCT group_id FROM {{ ref('chunk_lines') }}) AS scored LEFT JOIN levels USING (group_id)
    GROUP BY group_id
),

parts AS (
    SELECT pair_id, weight::DOUBLE * distance_total({{ distance }}, per_group * level + floor_t) AS part
    FROM {{ ref('chunk_lines') }} INNER JOIN all_levels USING (group_id)
    UNION ALL
    SELECT
        pair_id,
        weight * (
            distance_total({{ distance }}, per_own * m + per_group * level + floor_t)
            - distance_total({{ distance }}, per_group * level + floor_t)
        )
    FROM {{ ref('chunk_lines') }} AS lines
    INNER JOIN {{ ref('pair_skills') }} AS counts USING (pair_id)
    INNER JOIN {{ ref('group_skills') }} AS skills  -- on one key, so that no plan joins on the group alone first
        ON pair_key(lines.group_id, counts.skill_id) = pair_key(skills.group_id, skills.skill_id)
),

bounds AS (
    SELECT pair_id, 2 ** ceil(log2(max(abs(part)) * count(*) + 1e-300) + 1) AS bound FROM parts GROUP BY pair_id
),

totals AS (
    SELECT pair_id, sum(on_grid(part, bound)) AS total FROM parts INNER JOIN bounds USING (pair_id) GROUP BY pair_id
)

SELECT *, profile_value({{ distance }}, floor_t, total) AS floor_value
FROM {{ ref('chunk_lines') }} INNER JOIN totals USING (pair_id)
