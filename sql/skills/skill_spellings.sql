-- The distinct spellings of skills. Those with one `skill_key` are one skill.
SELECT spelling, single_spaced(unguarded(spelling)) AS skill, without_case(skill) AS skill_key, n_rows
FROM {{ ref('single_cells') }}
