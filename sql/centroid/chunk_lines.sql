-- The candidates of this chunk's groups.
SELECT * FROM {{ ref('profile_lines') }}
WHERE group_id IN (SELECT queries.pool_id FROM {{ ref('chunk_queries') }} AS queries)
