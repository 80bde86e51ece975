-- How many postings of the near scope have each code.
SELECT codes.code, priors.n_c AS n_labelled
FROM {{ ref('blend_priors') }} AS priors
SEMI JOIN {{ ref('asks') }} AS asks ON priors.scope_id = asks.near_id
INNER JOIN {{ ref('blend_codes') }} AS codes ON priors.code_id = codes.code_id
