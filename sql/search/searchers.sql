-- The queries that search for themselves.
SELECT * FROM {{ ref('all_queries') }} ANTI JOIN {{ ref('twins') }} USING (posting_id)
