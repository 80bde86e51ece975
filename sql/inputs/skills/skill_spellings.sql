-- The distinct spellings of skills. Those with one `skill_key` are one skill.
SELECT spelling, single_spaced(unguarded(spelling)) AS skill, without_case(skill) AS skill_key, n_rows
{% if may_be_split %}
FROM (
    SELECT spelling, n_rows FROM {{ ref('skill_cells') }} CROSS JOIN {{ ref('unless_split') }}
    UNION ALL
    SELECT skill, count(*) FROM {{ ref('split_skills') }} GROUP BY skill
) AS single_cells
{% else %}
FROM {{ ref('skill_cells') }}
{% endif %}
