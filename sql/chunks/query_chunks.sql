-- The queries, each with its chunk. Small pools share a chunk, and a pool that costs more than one takes several.
-- A query's result depends on its pool alone, so any cut gives the same result.
WITH spans AS (
    SELECT *, least(ceil(cost), n_queries)::UBIGINT AS n_chunks, if(cost > 1, n_chunks, cost) AS span
    FROM {{ ref('costs') }}
),

pools AS (
    SELECT
        * EXCLUDE (cost, span, n_queries),
        floor(sum(span) OVER (ORDER BY pool_id) - span + 1e-9)::BIGINT AS first_chunk
    FROM spans
)

SELECT
    queries.*,
    pools.* EXCLUDE (pool_name, n_chunks, first_chunk),
    pools.first_chunk + (scatter(queries.posting_id) % greatest(pools.n_chunks, 1))::BIGINT AS chunk
FROM {{ ref('queries') }} AS queries
INNER JOIN pools ON queries.pool_name = pools.pool_name
ORDER BY pools.pool_id, chunk
