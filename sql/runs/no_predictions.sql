-- Stands in for the predictions when there is nothing to code.
SELECT 0 AS posting_id, * EXCLUDE (id, run_id, model_id, input_hash) FROM {{ ref('previous') }}
WHERE FALSE
