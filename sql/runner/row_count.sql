-- The number of rows of another step.
SELECT count(*) AS n_rows FROM {{ source }}
