-- Stands in for the reviewed codes when there are none.
SELECT NULL::VARCHAR AS id, NULL::VARCHAR AS code
WHERE FALSE
