-- The scopes in use: those of the held-out folds, or those of the model.
SELECT * FROM {{ ref('used_scopes') }}
WHERE (left_out > 0) = {{ held_out }}
