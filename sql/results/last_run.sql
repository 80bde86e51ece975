-- The record of the latest run into a table.
SELECT method, parameters, run_id, model_id, input_id, started_at, n_postings, n_given FROM {{ ref('runs') }}
WHERE destination = {{ destination }}
ORDER BY run_number DESC
LIMIT 1
