-- The probabilities of the result which this run replaces. Those of format 1 have no correction.
SELECT
    as_key({{ id | identifier }}, '') AS id,
    {{ target | identifier }} AS code,
    probability,
    {{ 'correction' | identifier if is_corrected else none }}::VARCHAR AS correction
FROM {{ ref('source') }}
