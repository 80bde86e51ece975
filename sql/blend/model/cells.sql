-- The smallest sets of adverts that any scope takes or leaves whole, split by code.
SELECT
    row_number() OVER (ORDER BY group_code, parent_code, held_in, code_id)::INTEGER AS cell_id,
    held_in,
    group_code,
    parent_code,
    code_id,
    count(*) AS n
FROM {{ ref('placed') }}
WHERE is_learned
GROUP BY held_in, group_code, parent_code, code_id
