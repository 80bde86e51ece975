-- The rows that a model coded in the result which this run replaces.
SELECT
    as_key({{ id | identifier }}, '') AS id,
    {{ target | identifier }} AS code,
    confidence,
    method,
    runner_up,
    runner_up_confidence,
    run_id,
    model_id,
    input_hash
FROM {{ ref('source') }}
WHERE method NOT IN ('given', 'reviewed')
