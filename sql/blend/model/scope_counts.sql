-- How many of a scope's postings have each token and code, and how many have the token at all.
WITH counts AS (
    SELECT members.scope_id, tokens.kind, tokens.token, members.code_id, sum(tokens.m)::INTEGER AS m
    FROM {{ ref('cell_tokens') }} AS tokens
    INNER JOIN {{ ref('scope_cells') }} AS members ON tokens.cell_id = members.cell_id
    WHERE
        members.scope_id IN (SELECT used.scope_id FROM {{ ref('wanted_scopes') }} AS used)
        AND {{ in_part('members.scope_id') }}
    GROUP BY ALL
)

SELECT counts.*, totals.n_t
FROM counts
INNER JOIN (SELECT scope_id, kind, token, sum(m)::INTEGER AS n_t FROM counts GROUP BY ALL) AS totals
    USING (scope_id, kind, token)
