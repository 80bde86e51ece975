-- Each posting's tokens with what they say for each code, in its near scope and, where they stand out, in its wide one.
-- A `source` of evidence is a kind of token, negative when it is read in the wide scope.
WITH asked AS MATERIALIZED (SELECT * FROM {{ ref('tokens') }}),

near AS (
    SELECT scope_id, kind, token, list({ code_id: code_id, m: m, lift: lift, share: share, profile: profile }) AS said
    FROM {{ ref('blend_values') }}
    WHERE scope_id IN (SELECT DISTINCT queries.near_id FROM {{ ref('chunk_queries') }} AS queries)
    GROUP BY ALL
),

wide AS (
    SELECT scope_id, kind, token, list({ code_id: code_id, m: m, lift: lift, share: share, profile: profile }) AS said
    FROM {{ ref('blend_values') }}
    WHERE stands_out AND scope_id IN (SELECT DISTINCT queries.wide_id FROM {{ ref('chunk_queries') }} AS queries)
    GROUP BY ALL
),

matched AS (
    SELECT asked.posting_id, asked.kind AS source, asked.token, asked.scale, near.said
    FROM asked INNER JOIN near ON asked.near_id = near.scope_id AND asked.kind = near.kind AND asked.token = near.token
    UNION ALL
    SELECT asked.posting_id, -asked.kind, asked.token, asked.scale, wide.said
    FROM asked INNER JOIN wide ON asked.wide_id = wide.scope_id AND asked.kind = wide.kind AND asked.token = wide.token
)

SELECT posting_id, source, token, scale, unnest(said, recursive := TRUE)
FROM matched
