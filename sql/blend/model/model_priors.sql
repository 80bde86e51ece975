-- The counts of codes in the scopes that leave out no fold.
SELECT * FROM {{ ref('blend_priors') }} SEMI JOIN {{ ref('model_scopes') }} USING (scope_id)
