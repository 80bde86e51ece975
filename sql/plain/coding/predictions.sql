-- The code that the method decided, or else the group's commonest, the smaller on a tie.
SELECT
    to_code.id AS {{ id | identifier }},
    coalesce(decided.code, modal.code) AS {{ target | identifier }},
    coalesce(decided.confidence, modal.share, 0) AS confidence,
    coalesce(decided.method, CASE n_candidates WHEN 0 THEN 'no_match' WHEN 1 THEN 'single_candidate' END, 'frequency')
        AS method
FROM {{ ref('to_code') }} AS to_code
LEFT JOIN {{ ref('decided') }} AS decided ON to_code.id = decided.id
LEFT JOIN (
    SELECT group_code, arg_min(code, (-odds, code)) AS code, max(odds) / sum(odds) AS share
    FROM {{ ref('candidates') }} GROUP BY group_code
) AS modal ON to_code.group_code = modal.group_code
ORDER BY to_code.id
