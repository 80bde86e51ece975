-- A result without the columns that only a recorded run has.
SELECT * EXCLUDE (run_id, model_id) FROM {{ ref('source') }}
