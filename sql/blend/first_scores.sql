-- Each candidate's first score: its prior in the near and the wide scope, its tokens' weights, and their peaks.
-- One that is not `is_backed` stays a candidate only if a neighbour or a copy has its code.
SELECT
    sums.posting_id,
    sums.code_id,
    coalesce(near.score, terms.lacked_prior) + coalesce(wide.score, 0) + sums.weight
    {% for source in peaks %}
    + if(sums.{{ source.name | identifier }} > 0, peak_of(sums.{{ source.name | identifier }}), 0)
    * terms.{{ source.name | identifier }}
    {% endfor %}
        AS score,
    sums.support >= {{ min_backing }} AS is_backed
FROM {{ ref('token_sums') }} AS sums
INNER JOIN {{ ref('chunk_queries') }} AS queries ON sums.posting_id = queries.posting_id
INNER JOIN {{ ref('near_terms') }} AS terms ON queries.near_id = terms.near_id
LEFT JOIN {{ ref('priors') }} AS near ON pair_key(queries.near_id, sums.code_id) = pair_key(near.scope_id, near.code_id)
LEFT JOIN {{ ref('priors') }} AS wide ON pair_key(queries.wide_id, sums.code_id) = pair_key(wide.scope_id, wide.code_id)
