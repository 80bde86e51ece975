-- The queries of this chunk.
SELECT * FROM {{ ref('query_chunks') }}
WHERE {{ in_chunk }}
