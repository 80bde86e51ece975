-- The groups and skills that training has seen.
SELECT DISTINCT group_code, NULL::INTEGER AS skill_id FROM {{ ref('labelled') }}
UNION ALL
SELECT DISTINCT NULL, unnest(skill_ids) FROM {{ ref('labelled') }}
