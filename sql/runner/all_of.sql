-- The rows of another step.
SELECT * FROM {{ source }}
