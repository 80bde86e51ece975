-- How many of an unmapped group's postings carry each skill.
SELECT group_code, skill_id, count(*) AS n_carrying
FROM (
    SELECT group_code, unnest(skill_ids) AS skill_id
    FROM {{ ref('postings') }}
    SEMI JOIN (SELECT group_code FROM {{ ref('group_mapping') }} WHERE NOT is_mapped) AS unmapped USING (group_code)
) AS carried
GROUP BY group_code, skill_id
