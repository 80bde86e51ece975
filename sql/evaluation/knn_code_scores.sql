-- How k-NN ranks each posting's codes.
SELECT posting_id, code, weight AS score FROM {{ ref('knn_totals') }}
