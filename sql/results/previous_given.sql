-- The rows that needed no model in the result which this run replaces.
SELECT as_key({{ id | identifier }}, '') AS id, {{ target | identifier }} AS code, method, run_id
FROM {{ ref('source') }}
WHERE method IN ('given', 'reviewed')
