-- The best words that share a skill with their query, with the sum of the two lengths.
SELECT best.*, lanes.word_id, best.n_skills + lanes.n_skills AS both_sizes
FROM {{ ref('best_words') }} AS best
INNER JOIN {{ ref('member_lanes') }} AS lanes ON key_neighbour(best.best_key) = lanes.member_id
WHERE best.best_key >> 31 > 0
