-- Each candidate's score: its weighed evidence and prior.
SELECT priors.posting_id, priors.code_id, priors.evidence + weighed(priors, weights) AS score
FROM {{ ref('prior_features') }} AS priors
INNER JOIN {{ ref('blend_weights') }} AS weights
    ON priors.near_level = weights.near_level AND priors.source = weights.source
