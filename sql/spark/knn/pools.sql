-- The pools that may be searched, with the most members and queries that each can have. That of the rescue pass is ''.
WITH sizes AS (
    SELECT
        group_code,
        any_value(modal.n_candidates) AS n_candidates,
        sum(if(code IS NULL, 0, n)) AS n_labelled,
        sum(if(code IS NULL, n, 0)) AS n_queries
    FROM {{ ref('group_counts') }} LEFT JOIN {{ ref('modal_codes') }} AS modal USING (group_code)
    GROUP BY group_code
),

uncapped AS (
    SELECT group_code AS pool_name, n_labelled, n_queries, {{ max_train }}::BIGINT AS cap FROM sizes
    WHERE n_candidates > 1
    UNION ALL
    SELECT '', sum(n_labelled), sum(n_queries) FILTER (n_candidates IS NULL), {{ rescue_max_train }}::BIGINT FROM sizes
    WHERE {{ rescue }}
)

SELECT
    pool_name,
    least(n_labelled, cap)::BIGINT AS n_members,
    n_queries::BIGINT AS n_queries,
    coalesce(n_labelled > cap, FALSE) AS is_capped
FROM uncapped
WHERE n_queries > 0 AND n_labelled > 0
