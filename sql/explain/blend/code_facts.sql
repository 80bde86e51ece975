-- Each code's score, and how many adverts of the near scope have it.
SELECT codes.code, priors.n_code AS n_labelled, scores.score - leaders.ln_total AS score
FROM {{ ref('blend_codes') }} AS codes
CROSS JOIN {{ ref('situations') }} AS posting
CROSS JOIN {{ ref('leaders') }} AS leaders
LEFT JOIN {{ ref('final_scores') }} AS scores ON codes.code_id = scores.code_id
LEFT JOIN {{ ref('blend_priors') }} AS priors ON posting.near_id = priors.scope_id AND codes.code_id = priors.code_id
