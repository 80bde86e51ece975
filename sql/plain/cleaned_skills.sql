-- Each posting's skills by their names. Every name comes once more with no id, as some belong to no posting.
SELECT held.id, names.skill
FROM (SELECT id, unnest(skill_ids) AS skill_id FROM {{ ref('all_postings') }}) AS held
INNER JOIN {{ ref('skill_names') }} AS names ON held.skill_id = names.skill_id
UNION ALL
SELECT NULL, skill FROM {{ ref('skill_names') }}
