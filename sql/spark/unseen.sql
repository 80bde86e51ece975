-- One row: the groups of the postings to code that a saved model has not seen, and the skills that it has not.
SELECT
    count(DISTINCT group_code) AS n_unseen_groups,
    coalesce(sum(n), 0)::BIGINT AS n_in_unseen_groups,
    (SELECT count(*) FROM {{ ref('skill_names') }} ANTI JOIN {{ ref('known') }} USING (skill_id)) AS n_unseen_skills
FROM {{ ref('group_counts') }} ANTI JOIN {{ ref('known') }} USING (group_code)
WHERE code IS NULL AND group_code IS NOT NULL
