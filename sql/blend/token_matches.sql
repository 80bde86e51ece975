-- Each posting's tokens with what they say for each code, in its near scope and, where they stand out, in its wide one.
-- A `source` of evidence is a kind of token, negative when it is read in the wide scope.
WITH asked AS MATERIALIZED (SELECT * FROM {{ ref('tokens') }})

SELECT posting_id, kind AS source, token, scale, code_id, m, lift, share, profile
FROM asked INNER JOIN (
    SELECT * RENAME (scope_id AS near_id) FROM {{ ref('blend_values') }}
    WHERE scope_id IN (SELECT DISTINCT queries.near_id FROM {{ ref('chunk_queries') }} AS queries)
) AS near USING (near_id, kind, token)
UNION ALL
SELECT posting_id, -kind AS source, token, scale, code_id, m, lift, share, profile
FROM asked INNER JOIN (
    SELECT * RENAME (scope_id AS wide_id) FROM {{ ref('blend_values') }}
    WHERE stands_out AND scope_id IN (SELECT DISTINCT queries.wide_id FROM {{ ref('chunk_queries') }} AS queries)
) AS wide USING (wide_id, kind, token)
