-- The posting's neighbours, and the skills that each shares with it.
SELECT
    found.id,
    found.code,
    labels.label,
    found.* EXCLUDE (nearness, id, code, skill_ids),
    (
        SELECT string_agg(names.skill, ', ' ORDER BY names.skill) FROM {{ ref('skill_names') }} AS names
        WHERE list_contains(found.skill_ids, names.skill_id) AND list_contains(posting.skill_ids, names.skill_id)
    ) AS shared_skills
FROM {{ ref('found') }} AS found
CROSS JOIN {{ ref('explained_posting') }} AS posting
LEFT JOIN {{ ref('labels') }} AS labels ON labels.kind = 'code' AND found.code = labels.code
ORDER BY found.nearness
