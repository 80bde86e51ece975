-- Each scope's codes. Its commonest are its head: they are always candidates.
SELECT
    scope_id,
    code_id,
    sum(n)::INTEGER AS n_c,
    row_number() OVER (PARTITION BY scope_id ORDER BY n_c DESC, code_id ASC) <= {{ n_head }} AS is_head
FROM {{ ref('scope_cells') }}
GROUP BY scope_id, code_id
