-- Stands in for the probabilities when a method has none.
SELECT 0 AS posting_id, NULL::VARCHAR AS code, NULL::DOUBLE AS probability
WHERE FALSE
