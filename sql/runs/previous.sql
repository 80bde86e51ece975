-- The rows that a model coded in the result which this run replaces.
SELECT
    {{ id }} AS id,
    {{ target }} AS code,
    confidence,
    method,
    runner_up,
    runner_up_confidence,
    run_id,
    model_id,
    input_hash
FROM {{ source }}
WHERE method NOT IN ('given', 'reviewed')
