-- Each pool cut into tiles: a slice of its members against a slice of its queries. A cost of 1 fills a task, by its
-- rows or by its pairs.
WITH sliced AS (
    SELECT
        *,
        ceil(n_members / {{ most_members }})::BIGINT AS member_slices,
        n_members / member_slices AS members_each,
        ceil(greatest(2 * n_queries / {{ most_rows }}, n_queries * members_each / {{ most_pairs }}))::BIGINT
            AS query_slices,
        n_queries / query_slices AS queries_each
    FROM {{ ref('pools') }}
)

SELECT
    pool_name,
    is_capped,
    member_slices,
    query_slices,
    unnest(range(member_slices * query_slices)) AS place,
    greatest((members_each + queries_each) / {{ most_rows }}, members_each * queries_each / {{ most_pairs }}) AS cost
FROM sliced
