-- Stands in for the previous result when there is none.
SELECT
    NULL::VARCHAR AS id,
    NULL::VARCHAR AS code,
    NULL::DOUBLE AS confidence,
    NULL::VARCHAR AS method,
    NULL::VARCHAR AS runner_up,
    NULL::DOUBLE AS runner_up_confidence,
    NULL::VARCHAR AS run_id,
    NULL::VARCHAR AS model_id,
    NULL::UBIGINT AS input_hash
WHERE FALSE
