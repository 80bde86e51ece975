-- For each posting and block, what each candidate's terms gain over those of a profile that lies at its floor.
SELECT
    asked.posting_id,
    profiles.block_id,
    {% for lane in range(lanes) %}
    sum(on_grid(
        distance_gain({{ distance }}, profiles.rise_{{ lane }}, profiles.floor_{{ lane }}, asked.p, asked.mass),
        distance_bound({{ distance }})
    )) AS gain_{{ lane }},
    {% endfor %}
FROM {{ ref('query_skills') }} AS asked
INNER JOIN {{ ref('block_values') }} AS profiles ON asked.group_skill = profiles.group_skill
GROUP BY asked.posting_id, profiles.block_id
