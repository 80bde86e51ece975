-- The groups and skills that a saved blend model has seen. Without a restrictor, its one group is 'all'.
-- It keeps no count of a skill that tells no codes apart, so its skills are all those of its source.
SELECT if(level = 'all', 'all', name) AS group_code, NULL::INTEGER AS skill_id
FROM {{ ref('blend_scopes') }}
WHERE level IN ('group', 'all')
UNION ALL
SELECT NULL, skill_id FROM {{ ref('model_skills') }}
