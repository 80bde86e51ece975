-- The prior of every code in every near scope: what that says of it, plus what its wide scope says.
SELECT scopes.scope_id AS near_id, codes.code_id, coalesce(near.score, lacked.score) + coalesce(wide.score, 0) AS score
FROM {{ ref('blend_scopes') }} AS scopes
CROSS JOIN (SELECT unnest(range(count(*) + 1))::INTEGER AS code_id FROM {{ ref('blend_codes') }}) AS codes
INNER JOIN {{ ref('priors') }} AS lacked ON scopes.scope_id = lacked.scope_id AND lacked.code_id IS NULL
LEFT JOIN {{ ref('priors') }} AS near ON scopes.scope_id = near.scope_id AND codes.code_id = near.code_id
LEFT JOIN {{ ref('priors') }} AS wide ON scopes.wide_id = wide.scope_id AND codes.code_id = wide.code_id
