-- The posting once for each of its skills, up to 500, without that skill. The skill's name stands as its id.
SELECT
    names.skill_id AS posting_id,
    names.skill AS id,
    posting.group_code,
    posting.sector_code,
    list_filter(posting.skill_ids, lambda one: one <> names.skill_id) AS skill_ids
FROM {{ ref('to_code') }} AS posting
INNER JOIN {{ ref('skill_names') }} AS names ON list_contains(list_sort(posting.skill_ids)[:500], names.skill_id)
