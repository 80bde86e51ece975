-- Stands in for the classification's levels when there is none.
SELECT NULL::VARCHAR AS code, NULL::VARCHAR[] AS levels
WHERE FALSE
