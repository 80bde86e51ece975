-- The queries of a piece's tiles, each under a number of its own.
SELECT * REPLACE (row_number() OVER ()::INTEGER AS posting_id), posting_id AS id_at_home
FROM {{ ref('dealt_queries') }}
