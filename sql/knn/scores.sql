-- How k-NN ranks each posting's codes: by the logarithm of their votes.
SELECT posting_id, code, ln(greatest(weight, 1)) AS score, if(is_global, 'knn_global', 'knn') AS method
FROM {{ ref('totals') }}
