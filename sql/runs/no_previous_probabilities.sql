-- Stands in for the previous probabilities when there are none.
SELECT NULL::VARCHAR AS id, NULL::VARCHAR AS code, NULL::DOUBLE AS probability
WHERE FALSE
