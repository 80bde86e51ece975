-- What each token says for each code within a scope. A token `stands_out` for the few codes that have it most beyond
-- chance, by half the G statistic. Other counts are kept only for the scope's head, which bounds the work.
--   lift      ln of P(code | token) / P(code), shrunk with strength 5, and never below 0
--   share     P(code | token), with one more advert in the denominator
--   rarity    the token's IDF over the usual one of its kind
--   profile   the token's part in the cosine between a posting and the code's TF-IDF profile
WITH rated AS (
    SELECT
        counts.*,
        priors.n_code / scopes.n_scope AS base_rate,
        counts.m / (counts.n_token + 1) AS share,
        ln((scopes.n_scope + 1) / (counts.n_token + 1)) + 1 AS idf,
        counts.m / priors.n_code * idf AS tf_idf,
        counts.n_token * base_rate AS expected,
        if(counts.m > expected, counts.m * ln(counts.m / expected) - counts.m + expected, 0) AS surprise,
        priors.is_head
    FROM {{ ref('scope_counts') }} AS counts
    INNER JOIN {{ ref('blend_priors') }} AS priors USING (scope_id, code_id)
    INNER JOIN {{ ref('counted_scopes') }} AS scopes USING (scope_id)
),

norms AS (
    SELECT
        scope_id,
        kind_id,
        code_id,
        sqrt(steady_sum(tf_idf * tf_idf) + 1e-12) AS norm,
        sum(sum(m * (idf * 1e6)::BIGINT)) OVER of_kind / 1e6 / sum(sum(m)) OVER of_kind AS usual_idf
    FROM rated
    GROUP BY scope_id, kind_id, code_id
    WINDOW of_kind AS (PARTITION BY scope_id, kind_id)
),

bars AS (
    SELECT scope_id, token_id, max(surprise, {{ n_standing }})[-1] AS bar
    FROM rated
    WHERE surprise >= {{ min_surprise }} AND share >= {{ min_share }} AND n_token > {{ n_standing }}
    GROUP BY ALL
)

SELECT
    scope_id,
    kind_id,
    token_id,
    code_id,
    surprise >= coalesce(bar, {{ min_surprise }}) AND share >= {{ min_share }} AS stands_out,
    ln(greatest((m + 5 * base_rate) / (n_token + 5) / base_rate, 1)) AS lift,
    on_grid(share, 1048576e0) AS share,
    idf / usual_idf AS rarity,
    rarity * tf_idf / norm AS profile
FROM rated
INNER JOIN norms USING (scope_id, kind_id, code_id)
LEFT JOIN bars USING (scope_id, token_id)
WHERE is_head OR stands_out
