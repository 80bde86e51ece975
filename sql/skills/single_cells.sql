-- The distinct spellings in `skill_rows`.
SELECT spelling, n_rows FROM {{ ref('skill_cells') }} CROSS JOIN {{ ref('unless_split') }}
UNION ALL
SELECT skill, count(*) FROM {{ ref('split_skills') }}
GROUP BY skill
