-- The skills of the training rows, so that not even the size of the vocabulary comes from a test row.
SELECT * FROM {{ ref('skill_names') }}
WHERE skill_id IN (SELECT DISTINCT unnest(labelled.skill_ids) FROM {{ ref('split_training') }} AS labelled)
