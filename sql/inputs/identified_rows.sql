-- The source's rows, each a posting of its own if none has an id. No result depends on the ids made here,
-- and numbering the rows would take one thread.
SELECT picked.* REPLACE (if(ids.n = 0, uuid()::VARCHAR, picked.id) AS id)
FROM {{ ref('source') }} AS picked
CROSS JOIN (
    SELECT count(*) AS n
    FROM (SELECT 1 FROM {{ ref('source') }} WHERE id IS NOT NULL LIMIT 1) AS any_id  -- noqa: AM09
) AS ids
