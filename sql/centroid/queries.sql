-- The postings to score: those with a known skill, in a group with a choice. For scores, also those without a choice.
-- `n_skills` counts a posting's known skills, and `mass` sums their squared weights.
WITH known AS (
    SELECT list(weight ORDER BY skill_id) AS weights, count(weight) = count(*) AS knows_all
    FROM {{ ref('skill_names') }} LEFT JOIN {{ ref('skill_weights') }} USING (skill_id)
),

sized AS (
    SELECT *, if(knows_all, len(skill_ids), list_count(list_select(weights, skill_ids)))::INTEGER AS n_skills
    FROM {{ ref('to_code') }} CROSS JOIN known
)

SELECT
    posting_id,
    group_code AS pool_name,
    sector_code,
    skill_ids,
    n_skills,
    if(is_weighted({{ distance }}), list_sum(list_select(weights, skill_ids))::DOUBLE, n_skills) AS mass
FROM sized
WHERE n_skills > 0 AND group_code IN (
        SELECT modal.group_code FROM {{ ref('modal_codes') }} AS modal WHERE modal.n_candidates > 1 OR {{ with_scores }}
    )
