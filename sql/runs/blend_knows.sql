-- The groups and skills that a saved blend model has seen. Without a restrictor, its one group is 'all'.
SELECT if(level = 'all', 'all', name) AS group_code, NULL::INTEGER AS skill_id
FROM {{ ref('blend_scopes') }}
WHERE level IN ('group', 'all')
UNION ALL
SELECT DISTINCT NULL, try_cast(token AS INTEGER) FROM {{ ref('blend_values') }} WHERE kind = 1
