-- How the centroid coder ranks each posting's codes.
SELECT scores.posting_id, pairs.code, scores.prior + scores.similarity + scores.sector_term AS score
FROM {{ ref('candidate_scores') }} AS scores
INNER JOIN {{ ref('pairs') }} AS pairs ON scores.pair_id = pairs.pair_id
