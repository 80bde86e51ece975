-- What scoring each group costs, in chunks of bounded memory.
WITH demand AS (
    SELECT pool_name, count(*) AS n_queries, sum(len(skill_ids)) AS n_asked FROM {{ ref('queries') }} GROUP BY pool_name
),

supply AS (
    SELECT group_code AS pool_name, group_id AS pool_id, count(DISTINCT block_id) AS n_blocks
    FROM {{ ref('profile_lines') }}
    GROUP BY ALL
)

SELECT
    pool_name,
    supply.pool_id,
    demand.n_queries,
    supply.n_blocks * 400 * (
        demand.n_queries + least(demand.n_asked / 2, (SELECT count(*) FROM {{ ref('model_skills') }}))
    )
    / {{ chunk_bytes }} AS cost
FROM demand INNER JOIN supply USING (pool_name)
