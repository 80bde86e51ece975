-- The largest k in this chunk.
SELECT coalesce(max(n_wanted), 0) AS n FROM {{ ref('chunk_queries') }}
