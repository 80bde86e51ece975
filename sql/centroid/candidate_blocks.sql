-- Each block's candidates side by side. `total` sums distance_total over all skills. The skills that a candidate
-- never had differ only in their group's count, so they are taken together by that count.
WITH had AS (
    SELECT counts.*, weights.weight
    FROM {{ ref('chunk_counts') }} AS counts
    INNER JOIN {{ ref('skill_weights') }} AS weights ON counts.skill_id = weights.skill_id
),

levels AS (
    SELECT group_id, m_group, sum(weight) AS weight
    FROM (SELECT DISTINCT group_id, skill_id, m_group, weight FROM had) AS group_skills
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
    SELECT pair_id, weight::DOUBLE * distance_total({{ distance }}, per_group * m_group + floor_t) AS part
    FROM {{ ref('chunk_lines') }} INNER JOIN all_levels USING (group_id)
    UNION ALL
    SELECT
        pair_id,
        weight::DOUBLE * (
            distance_total({{ distance }}, per_own * m + per_group * m_group + floor_t)
            - distance_total({{ distance }}, per_group * m_group + floor_t)
        )
    FROM {{ ref('chunk_lines') }} INNER JOIN had USING (pair_id)
),

totals AS (
    SELECT pair_id, sum(on_grid(part, bound)) AS total
    FROM parts
    INNER JOIN (
        SELECT pair_id, 2 ** ceil(log2(max(abs(part)) * count(*) + 1e-300) + 1) AS bound FROM parts GROUP BY ALL
    ) AS bounds
        USING (pair_id)
    GROUP BY pair_id
)

SELECT
    group_id,
    block_id,
    max(per_group) > 0 AS is_shrunk,
    {% for lane in range(lanes) %}
    -- An empty lane is pair 0, with harmless numbers and a prior that never wins.
    coalesce(any_value(pair_id) FILTER (lane = {{ lane }}), 0) AS pair_{{ lane }},
    coalesce(any_value(n_c) FILTER (lane = {{ lane }}), 1) AS n_{{ lane }},
    if(pair_{{ lane }} = 0, -1e300, {{ prior_weight }} * ln(n_{{ lane }})) AS prior_{{ lane }},
    coalesce(any_value(per_own) FILTER (lane = {{ lane }}), 0) AS per_own_{{ lane }},
    coalesce(any_value(per_group) FILTER (lane = {{ lane }}), 0) AS per_group_{{ lane }},
    coalesce(any_value(floor_t) FILTER (lane = {{ lane }}), 0.5) AS floor_t_{{ lane }},
    coalesce(any_value(total) FILTER (lane = {{ lane }}), 1) AS total_{{ lane }},
    profile_value({{ distance }}, floor_t_{{ lane }}, total_{{ lane }}) AS floor_{{ lane }},
    {% endfor %}
FROM {{ ref('chunk_lines') }} INNER JOIN totals USING (pair_id)
GROUP BY group_id, block_id
