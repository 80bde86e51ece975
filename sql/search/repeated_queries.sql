-- The queries that have just the skills of an earlier one in their pool, as reposted adverts do. That one searches
-- for them. There is no row unless they `are_many`.
WITH alike AS (
    SELECT min(posting_id) AS searcher_id, list(posting_id) AS posting_ids
    FROM {{ ref('chunk_queries') }}
    WHERE {{ are_many }}
    GROUP BY pool_id, list_sort(skill_ids)
)

SELECT * FROM (SELECT unnest(posting_ids) AS posting_id, searcher_id FROM alike) AS spread
WHERE posting_id <> searcher_id
