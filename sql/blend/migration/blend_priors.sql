-- A format 1 model's counts of codes.
SELECT scope_id, code_id, n_c AS n_code, is_head FROM {{ ref('old_priors') }}
