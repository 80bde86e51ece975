-- The labelled postings that can be neighbours: those with skills, in each pool that is searched.
-- A pool above its cap keeps an even stride through its ids.
WITH members AS NOT MATERIALIZED (
    SELECT group_code AS pool_name, posting_id, code, sector_code, skill_ids, {{ max_train }}::BIGINT AS cap
    FROM {{ ref('labelled') }}
    UNION ALL
    SELECT '', posting_id, code, sector_code, skill_ids, {{ rescue_max_train }}::BIGINT
    FROM {{ ref('labelled') }}
    WHERE {{ rescue }}
),

searched AS NOT MATERIALIZED (
    SELECT * FROM members
    WHERE len(skill_ids) > 0 AND pool_name IN (SELECT DISTINCT queries.pool_name FROM {{ ref('queries') }} AS queries)
)

SELECT * EXCLUDE (cap) FROM searched WHERE cap IS NULL
UNION ALL
SELECT * EXCLUDE (cap) FROM searched
WHERE cap IS NOT NULL
QUALIFY in_stride(
        row_number() OVER (PARTITION BY pool_name ORDER BY posting_id) - 1, count(*) OVER (PARTITION BY pool_name), cap
    )
