-- Stands in for a saved model's skills when there is no model.
SELECT NULL::INTEGER AS skill_id, NULL::VARCHAR AS skill
WHERE FALSE
