-- The rows of another step, in the order of all their columns.
SELECT * FROM {{ source }}
ORDER BY ALL
