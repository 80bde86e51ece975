-- This part's rows of another step.
SELECT * FROM {{ source }}
WHERE {{ in_part(key) }}
