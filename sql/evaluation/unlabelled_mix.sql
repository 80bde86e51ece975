-- The postings that are really being coded: by group, source, number of skills, and whether they have a labelled copy.
SELECT
    group_code,
    source_name,
    length_band(len(skill_ids)) AS band,
    sets.copy_key IS NOT NULL AS has_twin,
    count(*) AS n
FROM {{ ref('keyed_to_code') }} AS to_code
LEFT JOIN {{ ref('copy_sets') }} AS sets ON to_code.copy_key = sets.copy_key
GROUP BY ALL
