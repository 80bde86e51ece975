-- How the centroid coder ranks each posting's codes.
SELECT scores.posting_id, pairs.code, scores.score, 'centroid' AS method
FROM {{ ref('candidate_scores') }} AS scores
INNER JOIN {{ ref('pairs') }} AS pairs ON scores.pair_id = pairs.pair_id
