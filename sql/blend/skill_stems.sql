-- One row: the stems of each skill's name, listed by skill id. They are empty if names are not used.
SELECT coalesce(list(if({{ uses_names }}, text_stems(skill), []) ORDER BY skill_id), []) AS stems_by_skill
FROM {{ ref('skill_names') }}
