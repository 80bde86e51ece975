-- The softmax of the scores. Each posting keeps its leading codes, and any other that is likely enough to matter.
SELECT
    posting_id,
    list_position(leaders.best_keys, score_key(scores.score, scores.code_id)) AS rank,
    codes.code,
    key_probability(score_key(scores.score, scores.code_id), leaders.ln_total) AS probability
FROM {{ ref('final_scores') }} AS scores
INNER JOIN {{ ref('leaders') }} AS leaders USING (posting_id)
INNER JOIN {{ ref('blend_codes') }} AS codes ON scores.code_id = codes.code_id
WHERE rank IS NOT NULL OR probability >= {{ smallest }}
