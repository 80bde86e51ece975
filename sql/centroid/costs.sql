-- What scoring each group costs, in chunks of bounded memory and a bounded number of (query, candidate) pairs.
WITH demand AS (
    SELECT pool_name, count(*) AS n_queries, sum(n_skills) AS n_asked FROM {{ ref('queries') }} GROUP BY pool_name
),

supply AS (
    SELECT group_code AS pool_name, group_id AS pool_id, count(*) AS n_members, count(DISTINCT block_id) AS n_blocks
    FROM {{ ref('profile_lines') }}
    GROUP BY ALL
)

SELECT
    pool_name,
    pool_id,
    n_members,
    n_queries,
    greatest(n_queries * n_members / {{ pair_budget }}, (
        n_members * 30 * (n_queries + least(n_asked / 2, (SELECT count(*) FROM {{ ref('model_skills') }})))
        + n_blocks * (200 * n_queries + 16 * n_asked)
    ) / {{ chunk_bytes }}) AS cost
FROM demand INNER JOIN supply USING (pool_name)
