-- Every answer beside the truth. `place` is the order in which the methods were named.
SELECT
    *,
    list_position({{ variants }}, answers.variant) AS place,
    coalesce(answers.code = judged.truth, FALSE)::INTEGER AS is_right,
    answers.method NOT IN ('no_match', 'single_candidate', 'frequency') AS is_decided,
    round(answers.confidence, 9) AS sureness
FROM {{ ref('split_outcomes') }} AS answers
INNER JOIN {{ ref('judged') }} AS judged USING (posting_id)
