-- Stands in for the skills source when there is none.
SELECT NULL::VARCHAR AS id, NULL::VARCHAR AS skill
WHERE FALSE
