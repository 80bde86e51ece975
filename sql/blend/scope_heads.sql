-- The codes that are candidates for every posting of a scope.
SELECT scope_id, list_append(list(code_id), 0) AS code_ids
FROM {{ ref('blend_priors') }}
WHERE is_head
GROUP BY scope_id
