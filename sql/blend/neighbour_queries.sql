-- The postings that look for neighbours, in their near scope.
SELECT
    posting_id,
    near_id AS pool_name,
    {{ k }}::BIGINT AS n_wanted,
    FALSE AS is_global,
    sector_code,
    skill_ids,
    len(skill_ids)::INTEGER AS n_skills
FROM {{ ref('searching') }}
WHERE len(skill_ids) > 0
