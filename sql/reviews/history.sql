-- Every decision so far: those that are stored, and before them those that earlier results carry.
SELECT load_number, id, decision, reviewer, origin, copy_of, TRUE AS is_stored FROM {{ ref('stored') }}
UNION ALL
SELECT 0, id, min(code), {{ reviewer }}, 'earlier run', NULL, FALSE FROM {{ ref('carried') }}
GROUP BY id
