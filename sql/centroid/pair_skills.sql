-- How many of a pair's postings carry each skill. Smoothing comes at scoring, so this stays sparse.
SELECT pair_id, skill_id, count(*)::INTEGER AS m
FROM (
    SELECT pairs.pair_id, unnest(labelled.skill_ids) AS skill_id
    FROM {{ ref('labelled') }} AS labelled
    INNER JOIN {{ ref('pairs') }} AS pairs USING (group_code, code)
) AS carried
GROUP BY pair_id, skill_id
