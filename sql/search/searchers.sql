-- The queries that search for themselves.
SELECT * FROM {{ ref('chunk_queries') }} ANTI JOIN {{ ref('twins') }} USING (posting_id)
