-- How many of a class's postings carry each skill.
SELECT class_id, skill_id, count(*) AS m
FROM (
    SELECT classes.class_id, unnest(labelled.skill_ids) AS skill_id
    FROM {{ ref('labelled') }} AS labelled
    INNER JOIN {{ ref('classes') }} AS classes ON labelled.code = classes.code
) AS carried
GROUP BY class_id, skill_id
