-- The groups and skills that a saved centroid model has seen.
SELECT DISTINCT group_code, NULL::INTEGER AS skill_id FROM {{ ref('pairs') }}
UNION ALL
SELECT DISTINCT NULL, skill_id FROM {{ ref('pair_skills') }}
