-- The first score of each code that a posting's tokens support enough, of its near scope's head, and of code 0.
WITH sources AS (
    SELECT
        asks.posting_id,
        weights.code_id,
        sum(tokens.scale * weights.weight)
        + if(kinds.is_single, 0, sets.peak * ln(1 + sum(weights.share ** 4) ** 0.25 / 0.02)) AS score,
        sum(weights.share) AS support
    FROM {{ ref('asks') }} AS asks
    INNER JOIN {{ ref('token_ids') }} AS tokens ON asks.posting_id = tokens.posting_id
    INNER JOIN {{ ref('blend_kinds') }} AS kinds ON tokens.kind_id = kinds.kind_id
    INNER JOIN {{ ref('blend_scopes') }} AS scopes ON scopes.scope_id IN (asks.near_id, asks.wide_id)
    INNER JOIN {{ ref('blend_token_weights') }} AS weights
        ON scopes.scope_id = weights.scope_id AND tokens.token_id = weights.token_id
    INNER JOIN {{ ref('weight_sets') }} AS sets
        ON asks.near_level = sets.near_level AND scopes.reach || '_' || kinds.kind = sets.evidence
    GROUP BY asks.posting_id, weights.code_id, sets.evidence, sets.peak, kinds.is_single
    UNION ALL
    SELECT asks.posting_id, priors.code_id, 0, 1
    FROM {{ ref('asks') }} AS asks INNER JOIN {{ ref('priors') }} AS priors ON asks.near_id = priors.scope_id
    WHERE priors.in_head = 1 OR priors.code_id = 0
)

SELECT posting_id, code_id, sum(sources.score) + any_value(priors.score) AS score
FROM sources
INNER JOIN {{ ref('asks') }} USING (posting_id)
INNER JOIN {{ ref('all_priors') }} AS priors USING (near_id, code_id)
GROUP BY posting_id, code_id
HAVING sum(support) >= {{ min_support }}
