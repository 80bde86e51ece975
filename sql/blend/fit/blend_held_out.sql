-- How often the held-out postings were right, by their confidence in hundredths. Those that came again without their
-- group are left out.
SELECT
    floor(answers.confidence * 100) / 100 AS from_confidence,
    count(*) AS n,
    count(*) FILTER (codes.code_id = held.true_id) AS n_right,
    steady_sum(answers.confidence) AS n_expected
FROM {{ ref('predictions') }} AS answers
INNER JOIN {{ ref('held_out') }} AS held ON answers.posting_id = held.posting_id
INNER JOIN {{ ref('blend_codes') }} AS codes ON answers.code = codes.code
WHERE held.group_code IS DISTINCT FROM ''
GROUP BY from_confidence
