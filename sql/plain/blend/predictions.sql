-- The highest score wins, and its confidence is its softmax share.
SELECT
    posting_id,
    arg_max(codes.code, (round(score, 9), -code_id)) AS code,
    max(exp(score)) FILTER (code_id > 0) / sum(exp(score)) AS confidence,
    blend_method(any_value(near_level), {{ has_group }}) AS method
FROM {{ ref('final_scores') }}
INNER JOIN {{ ref('situations') }} USING (posting_id)
LEFT JOIN {{ ref('blend_codes') }} AS codes USING (code_id)
GROUP BY posting_id
