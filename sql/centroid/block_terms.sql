-- For each posting and block, each candidate's sum of terms over the skills at which the block is above its floor.
SELECT
    asked.posting_id,
    profiles.block_id,
    count(*) AS n_met,
    sum(on_grid(asked.p, 2e0)) AS p_met,
    {% for lane in range(lanes) %}
    sum(on_grid(
        distance_term({{ distance }}, profiles.value_{{ lane }}, asked.p, asked.mass), distance_bound({{ distance }})
    )) AS terms_{{ lane }},
    {% endfor %}
FROM {{ ref('query_skills') }} AS asked
INNER JOIN {{ ref('block_values') }} AS profiles ON asked.group_skill = profiles.group_skill
GROUP BY asked.posting_id, profiles.block_id
