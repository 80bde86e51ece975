-- Each posting's best codes with their scores, as keys, and the ln of all its candidates' summed odds.
-- Final scores are near the ln of probabilities, so their odds need no scaling.
SELECT
    posting_id,
    max(if(code_id > 0, score_key(score, code_id), NULL), {{ n_leading }}) AS best_keys,
    ln(greatest(sum(on_grid(exp(score), 1048576e0)), 1e-10)) AS ln_total
FROM {{ ref('final_scores') }}
WHERE {{ in_part('posting_id') }}
GROUP BY posting_id
