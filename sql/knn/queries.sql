-- The postings that neighbours decide, and how many each needs.
-- The rescue pass is a search in one more group, named '', which no real group can be.
SELECT
    to_code.posting_id,
    if(modal.group_code IS NULL, '', to_code.group_code) AS pool_name,
    if(modal.group_code IS NULL, {{ rescue_k }}, {{ k }})::BIGINT AS n_wanted,
    modal.group_code IS NULL AS is_global,
    to_code.sector_code,
    to_code.skill_ids,
    len(to_code.skill_ids)::INTEGER AS n_skills
FROM {{ ref('to_code') }} AS to_code
LEFT JOIN {{ ref('modal_codes') }} AS modal ON to_code.group_code = modal.group_code
WHERE len(to_code.skill_ids) > 0 AND coalesce(modal.n_candidates > 1, {{ rescue }})
