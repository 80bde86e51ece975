-- The rows that a result has as `reviewed`, though the history knows nothing of them, as after release 0.1.0.
SELECT as_key(result.{{ id | identifier }}, '') AS id, result.{{ target | identifier }} AS code
FROM {{ ref('result') }} AS result
ANTI JOIN {{ ref('stored') }} AS stored ON as_key(result.{{ id | identifier }}, '') = stored.id
WHERE result.method = 'reviewed' AND result.{{ target | identifier }} IS NOT NULL
