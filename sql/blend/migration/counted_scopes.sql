-- A format 1 model's scopes. They leave out no fold.
SELECT scope_id, 0 AS left_out, level, name, n_scope, novelty FROM {{ ref('old_scopes') }}
