-- The distinct spellings in the skills source, with the skill that each means.
SELECT skill AS spelling, as_text(skill) AS skill, count(*) AS n_rows
FROM {{ ref('picked_skills') }}
GROUP BY spelling
