-- How many of a scope's adverts have each token and code, and how many have the token at all.
-- An advert's group is a token only among all adverts.
WITH members AS (
    SELECT * FROM {{ ref('scope_cells') }}
    WHERE scope_id IN (SELECT used.counted_in FROM {{ ref('used_scopes') }} AS used) AND {{ in_part('scope_id') }}
),

counts AS (
    SELECT
        pair_key(members.scope_id, tokens.token_id) AS scope_token,
        members.code_id,
        any_value(tokens.kind_id) AS kind_id,
        sum(tokens.m)::INTEGER AS m
    FROM {{ ref('cell_counts') }} AS tokens
    INNER JOIN members ON tokens.cell_id = members.cell_id
    WHERE members.level = 'all' OR tokens.kind_id IS DISTINCT FROM {{ kind_ids.get('group') }}
    GROUP BY scope_token, members.code_id
)

SELECT high_of(scope_token) AS scope_id, low_of(scope_token) AS token_id, kind_id, code_id, m, totals.n_token
FROM counts
INNER JOIN (SELECT scope_token, sum(m)::INTEGER AS n_token FROM counts GROUP BY ALL) AS totals USING (scope_token)
