-- A number for each skill. A saved model's skills keep theirs, and others follow in the order of their names.
-- A skill's name is its commonest spelling.
WITH unknown AS (
    SELECT arg_min(spelled.skill, (-n, spelled.skill)) AS skill
    FROM (SELECT skill_key, skill, sum(n_rows) AS n FROM {{ ref('skill_spellings') }} GROUP BY ALL) AS spelled
    ANTI JOIN (SELECT without_case(single_spaced(skill)) AS skill_key FROM {{ ref('model_skills') }}) AS known
        USING (skill_key)
    WHERE skill_key IS NOT NULL
    GROUP BY skill_key
)

SELECT skill_id, skill FROM {{ ref('model_skills') }}
UNION ALL
SELECT
    (SELECT coalesce(max(skill_id), 0) FROM {{ ref('model_skills') }}) + row_number() OVER (ORDER BY skill)::INTEGER,
    skill
FROM unknown
