-- How many of each scope's adverts have each code. Its commonest codes are its head: they are always candidates.
SELECT
    scope_id,
    code_id,
    sum(n)::INTEGER AS n_code,
    row_number() OVER (PARTITION BY scope_id ORDER BY n_code DESC, code_id ASC) <= {{ n_head }} AS is_head
FROM {{ ref('scope_cells') }}
GROUP BY scope_id, code_id
