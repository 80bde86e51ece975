-- The posting's five likeliest codes, and how many postings of its near scope have each.
SELECT likely.code, labels.label, likely.probability, coalesce(priors.n_c, 0) AS n_labelled
FROM {{ ref('probabilities') }} AS likely
LEFT JOIN {{ ref('blend_codes') }} AS codes ON likely.code = codes.code
CROSS JOIN {{ ref('asks') }} AS asks
LEFT JOIN {{ ref('blend_priors') }} AS priors ON asks.near_id = priors.scope_id AND codes.code_id = priors.code_id
LEFT JOIN {{ ref('labels') }} AS labels ON labels.kind = 'code' AND likely.code = labels.code
WHERE likely.rank <= 5
ORDER BY likely.rank
