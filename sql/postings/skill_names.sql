-- A number for each skill. A saved model's skills keep theirs, and others follow in the order of their names.
WITH unknown AS (
    SELECT DISTINCT skill
    FROM {{ ref('skill_spellings') }} ANTI JOIN {{ ref('model_skills') }} USING (skill)
    WHERE skill IS NOT NULL
)

SELECT skill_id, skill FROM {{ ref('model_skills') }}
UNION ALL
SELECT
    (SELECT coalesce(max(skill_id), 0) FROM {{ ref('model_skills') }}) + row_number() OVER (ORDER BY skill)::INTEGER,
    skill
FROM unknown
