-- The postings to score: those with a known skill, in a group with a choice. To explain, also those without a choice.
SELECT posting_id, pool_name, sector_code, skill_ids
FROM (
    SELECT
        posting_id,
        group_code AS pool_name,
        sector_code,
        list_filter(skill_ids, lambda id: id <= known.last_id) AS skill_ids
    FROM {{ ref('to_code') }}
    CROSS JOIN (SELECT max(skill_id) AS last_id FROM {{ ref('model_skills') }}) AS known
    WHERE group_code IN (SELECT modal.group_code FROM {{ ref('modal_codes') }} AS modal WHERE modal.n_candidates > 1 OR {{ explain }})
) AS grouped
WHERE len(skill_ids) > 0
