-- The postings that a model coded: in this run, or in an earlier one whose rows it keeps.
SELECT *, {{ run_id }} AS run_id, {{ model_id }} AS model_id FROM {{ ref('predictions') }}
UNION ALL BY NAME
SELECT * EXCLUDE (id, input_hash, given_code) FROM {{ ref('kept') }}
