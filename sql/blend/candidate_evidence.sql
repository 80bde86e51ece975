-- Each posting's candidates with the weighed sum of their evidence: the codes that evidence supports enough, the
-- head of its near scope, and code 0, which stands for all other codes.
WITH parts AS (
    SELECT evidence.posting_id, evidence.code_id, evidence.support, on_grid(weighed(evidence, weights), 65536e0) AS part
    FROM {{ ref('evidence') }} AS evidence
    INNER JOIN {{ ref('chunk_queries') }} AS queries ON evidence.posting_id = queries.posting_id
    INNER JOIN {{ ref('blend_weights') }} AS weights
        ON queries.near_level = weights.near_level AND evidence.source = weights.source
    UNION ALL
    SELECT queries.posting_id, unnest(heads.code_ids), 1, 0
    FROM {{ ref('chunk_queries') }} AS queries
    INNER JOIN {{ ref('scope_heads') }} AS heads ON queries.near_id = heads.scope_id
)

SELECT posting_id, code_id, sum(part) AS evidence
FROM parts
GROUP BY posting_id, code_id
HAVING sum(support) >= {{ min_support }}
