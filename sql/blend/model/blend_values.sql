-- What each token says for each code within a scope. A token `stands_out` for the few codes that have it most beyond
-- chance, by half the G statistic. Other counts are kept only for the scope's head, which bounds the work.
--   lift      ln of P(code | token) / P(code), shrunk with strength 5, and never below 0
--   share     P(code | token), with one more posting in the denominator
--   profile   the token's part in the cosine between a posting and the code's TF-IDF profile
WITH rated AS (
    SELECT
        counts.*,
        priors.n_c / scopes.n_scope AS base_rate,
        counts.m / (counts.n_t + 1) AS share,
        ln((scopes.n_scope + 1) / (counts.n_t + 1)) + 1 AS idf,
        counts.m / priors.n_c * idf AS tf_idf,
        counts.n_t * base_rate AS expected,
        if(counts.m > expected, counts.m * ln(counts.m / expected) - counts.m + expected, 0) AS surprise,
        priors.is_head
    FROM {{ ref('scope_counts') }} AS counts
    INNER JOIN {{ ref('blend_priors') }} AS priors USING (scope_id, code_id)
    INNER JOIN {{ ref('blend_scopes') }} AS scopes USING (scope_id)
),

norms AS (
    SELECT scope_id, kind, code_id, sqrt(steady_sum(tf_idf * tf_idf) + 1e-12) AS norm FROM rated GROUP BY ALL
),

bars AS (
    SELECT scope_id, kind, token, max(surprise, {{ n_standing }})[-1] AS bar
    FROM rated
    WHERE surprise >= {{ min_surprise }} AND share >= {{ min_share }}
    GROUP BY ALL
),

usual AS (
    SELECT scope_id, kind, sum(m::HUGEINT * to_units(idf)) / 1e12 / sum(m) AS usual_idf FROM rated GROUP BY ALL
)

SELECT
    scope_id,
    kind,
    token,
    code_id,
    m,
    coalesce(surprise >= bar AND share >= {{ min_share }}, FALSE) AS stands_out,
    on_grid(ln(greatest((m + 5 * base_rate) / (n_t + 5) / base_rate, 1)), 1048576e0) AS lift,
    on_grid(share, 1048576e0) AS share,
    on_grid(idf / usual_idf * tf_idf / norm, 1048576e0) AS profile
FROM rated
INNER JOIN norms USING (scope_id, kind, code_id)
INNER JOIN usual USING (scope_id, kind)
LEFT JOIN bars USING (scope_id, kind, token)
WHERE is_head OR stands_out
