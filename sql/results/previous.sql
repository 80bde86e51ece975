-- The rows that a model coded in the result which this run replaces. Those of format 1 have no `given_code`.
SELECT
    as_key({{ id | identifier }}, '') AS id,
    {{ target | identifier }} AS code,
    confidence,
    method,
    runner_up,
    runner_up_confidence,
    run_id,
    model_id,
    input_hash,
    {{ 'given_code' | identifier if has_given_code else none }}::VARCHAR AS given_code
FROM {{ ref('source') }}
WHERE method NOT IN ('given', 'reviewed')
