-- The queries that search for themselves.
SELECT * FROM {{ ref('chunk_queries') }} ANTI JOIN {{ ref('repeated_queries') }} USING (posting_id)
