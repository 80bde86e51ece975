-- Their counts of codes.
SELECT * FROM {{ ref('blend_priors') }} SEMI JOIN {{ ref('model_scopes') }} USING (scope_id)
