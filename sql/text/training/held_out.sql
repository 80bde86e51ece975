-- The outer folds' results for the ensemble's recipe. A model keeps them, to correct totals. They hold no id or text.
SELECT copy_id, label, probability, predicted
FROM {{ ref('tested') }}
WHERE contest = 'ensemble'
