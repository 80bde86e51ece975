-- A source's rows, stored so that it is read only once.
SELECT * FROM {{ source }} AS source
