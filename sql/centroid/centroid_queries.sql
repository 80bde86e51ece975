-- The postings to score: those with a known skill, in a group with a choice. For scores, also those without a choice.
SELECT posting_id, pool_name, sector_code, skill_ids
FROM (
    SELECT
        posting_id,
        group_code AS pool_name,
        sector_code,
        list_filter(skill_ids, lambda id: known.flags[id]) AS skill_ids
    FROM {{ ref('to_code') }}
    CROSS JOIN (
        SELECT list(model.skill_id IS NOT NULL ORDER BY names.skill_id) AS flags
        FROM {{ ref('skill_names') }} AS names LEFT JOIN {{ ref('model_skills') }} AS model USING (skill_id)
    ) AS known
    WHERE group_code IN (
            SELECT modal.group_code
            FROM {{ ref('modal_codes') }} AS modal
            WHERE modal.n_candidates > 1 OR {{ with_scores }}
        )
) AS grouped
WHERE len(skill_ids) > 0
