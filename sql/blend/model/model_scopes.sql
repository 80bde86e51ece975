-- The scopes that leave out no fold.
SELECT * FROM {{ ref('blend_scopes') }}
WHERE left_out = 0
