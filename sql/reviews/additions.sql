-- The rows that the decisions add to the history: those that change what their reviewer has said.
-- A decision goes to the `copies` of its advert, and to those that it went to before, unless someone has decided them
-- since. One that corrects a sample's stays in the sample.
WITH own AS (SELECT * FROM {{ ref('standing') }} WHERE reviewer = {{ reviewer }}),

followers AS (
    SELECT id, copy_of FROM own
    UNION ALL
    SELECT id, copy_of FROM {{ ref('copies') }}
),

wanted AS (
    SELECT id, decision, origin, NULL::VARCHAR AS copy_of FROM {{ ref('decisions') }}
    UNION ALL
    SELECT followers.id, arg_min(leaders.decision, leaders.id), 'sheet', min(leaders.id)
    FROM followers
    INNER JOIN {{ ref('decisions') }} AS leaders ON followers.copy_of = leaders.id
    ANTI JOIN {{ ref('decisions') }} AS decided ON followers.id = decided.id
    WHERE
        leaders.decision = 'withdrawn'
        OR followers.id NOT IN (SELECT direct.id FROM {{ ref('standing') }} AS direct WHERE direct.copy_of IS NULL)
    GROUP BY followers.id
)

SELECT
    (SELECT coalesce(max(history.load_number), 0) + 1 FROM {{ ref('history') }} AS history)::INTEGER AS load_number,
    wanted.id,
    wanted.decision,
    {{ reviewer }} AS reviewer,
    if(own.origin = 'sample', own.origin, wanted.origin) AS origin,
    wanted.copy_of,
    FALSE AS is_stored
FROM wanted LEFT JOIN own ON wanted.id = own.id
WHERE
    wanted.decision <> coalesce(own.decision, 'withdrawn')
    OR wanted.origin = 'edit'
    OR (wanted.origin = 'sample' AND own.origin <> 'sample')
    OR (wanted.copy_of IS NULL AND own.copy_of IS NOT NULL)
