-- Each posting's likeliest code and the runner-up. `method` says which scope spoke for it. Only with no label can
-- it have no code.
SELECT
    posting_id,
    best.code,
    coalesce(key_probability(best_keys[1], leaders.ln_total), 0) AS confidence,
    if(best.code IS NULL, 'no_match', blend_method(situations.near_level, {{ has_group }})) AS method,
    next_best.code AS runner_up,
    key_probability(best_keys[2], leaders.ln_total) AS runner_up_confidence
FROM {{ ref('leaders') }} AS leaders
INNER JOIN {{ ref('situations') }} AS situations USING (posting_id)
LEFT JOIN {{ ref('blend_codes') }} AS best ON key_code(best_keys[1]) = best.code_id
LEFT JOIN {{ ref('blend_codes') }} AS next_best ON key_code(best_keys[2]) = next_best.code_id
