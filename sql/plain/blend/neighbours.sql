-- The k adverts of its near scope's pool that are most like a searched posting, the smaller id first among equals.
SELECT
    searched.posting_id,
    pool.code_id AS code,
    searched.sector_code = pool.sector_code AS same_sector,
    len(list_intersect(searched.skill_ids, pool.skill_ids))
    / list_unique(searched.skill_ids || pool.skill_ids) AS similarity
FROM {{ ref('situations') }} AS searched
INNER JOIN {{ ref('blend_pool') }} AS pool ON searched.near_id = pool.scope_id
WHERE searched.situation = 'searched' AND similarity > 0
QUALIFY row_number() OVER (PARTITION BY searched.posting_id ORDER BY similarity DESC, pool.id ASC) <= {{ k }}
