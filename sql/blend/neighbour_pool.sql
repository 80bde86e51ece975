-- The pools that are searched, under the search's names.
SELECT scope_id AS pool_name, id AS posting_id, code_id AS code, sector_code, skill_ids
FROM {{ ref('blend_pool') }}
WHERE scope_id IN (SELECT DISTINCT queries.pool_name FROM {{ ref('neighbour_queries') }} AS queries)
