-- The scopes as postings read them. A posting has a near scope and, unless that is all adverts or a large group, a wide
-- one. The wide scope is `counted_in` all adverts, and has a row for each level of near scope, as each weighs it anew.
WITH near AS (SELECT * FROM {{ ref('counted_scopes') }}),

wide AS (
    SELECT
        ((SELECT max(scope_id) FROM near) + row_number() OVER (ORDER BY left_out, readers.level))::INTEGER AS scope_id,
        left_out,
        readers.level,
        everyone.scope_id AS counted_in,
        everyone.n_scope
    FROM (SELECT DISTINCT left_out, level FROM near WHERE level <> 'all') AS readers
    INNER JOIN (SELECT * FROM near WHERE level = 'all') AS everyone USING (left_out)
)

SELECT
    near.*,
    'near' AS reach,
    near.scope_id AS counted_in,
    if(near.level = 'group' AND near.n_scope > {{ large_group }}, NULL, wide.scope_id) AS wide_id
FROM near
LEFT JOIN wide ON near.left_out = wide.left_out AND near.level = wide.level
UNION ALL BY NAME
SELECT *, 'wide' AS reach FROM wide
