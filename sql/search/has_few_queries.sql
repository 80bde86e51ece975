-- Whether this chunk has far fewer queries than its pools have members.
SELECT count(*) * 3 < (SELECT count(*) FROM {{ ref('chunk_pool') }}) AS has_few
FROM {{ ref('chunk_queries') }}
