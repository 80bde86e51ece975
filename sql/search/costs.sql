-- What searching each pool costs, in chunks: a chunk has bounded memory and a bounded number of (query, member) pairs.
WITH demand AS (
    SELECT pool_name, count(*) AS n_queries, sum(n_wanted) AS n_wanted, sum(n_skills) AS n_asked
    FROM {{ ref('queries') }}
    GROUP BY pool_name
),

sized AS (
    SELECT
        sizes.*,
        demand.n_queries,
        least(8 * sizes.n_cells + 60 * sizes.n_skill_rows, {{ chunk_bytes }} / 2)
        + (sizes.n_words // {{ block_size }} + 1) * (100 * demand.n_queries + 8 * demand.n_asked)
        + 150 * demand.n_wanted AS n_bytes
    FROM {{ ref('pool_sizes') }} AS sizes
    INNER JOIN demand ON sizes.pool_name = demand.pool_name
)

SELECT
    pool_name,
    pool_id,
    last_member,
    n_members,
    n_queries,
    greatest(n_queries * n_members / {{ pair_budget }}, n_bytes / {{ chunk_bytes }}) AS cost
FROM sized
