-- The members of the pools that this chunk searches.
SELECT members.*, sizes.pool_id
FROM {{ ref('pool_members') }} AS members
INNER JOIN {{ ref('pool_sizes') }} AS sizes ON members.pool_name = sizes.pool_name
WHERE
    members.member_id >= (SELECT min(queries.pool_id) FROM {{ ref('searchers') }} AS queries)
    AND members.member_id <= (SELECT max(queries.last_member) FROM {{ ref('searchers') }} AS queries)
