-- Blend's probability of each allowed code, given the coarse one. A code's `size` is its labelled postings plus a half.
-- What blend leaves for "none of these" goes by size to the codes that are no candidates. Such a code is mostly kin to
-- the likely ones, so nine tenths are divided among coarse codes as the candidates' probability is, and one tenth over
-- the whole classification. The less blend expected the coarse code, the more, up to 15%, then goes by size alone.
-- An index has weighed all codes, so with one, a code that is no candidate gets at most half of the best allowed one's.
WITH sizes AS (
    SELECT listed.code, coalesce(priors.n_code, 0) + 0.5 AS size
    FROM (SELECT code FROM {{ ref('full_codes') }} WHERE code = full_code) AS listed
    LEFT JOIN {{ ref('blend_codes') }} AS codes ON listed.code = codes.code
    LEFT JOIN (
        SELECT * FROM {{ ref('blend_priors') }}
        SEMI JOIN (SELECT scope_id FROM {{ ref('blend_scopes') }} WHERE level = 'all') AS everyone USING (scope_id)
    ) AS priors ON codes.code_id = priors.code_id
),

allowed AS (
    SELECT posting_id, code, size, probability
    FROM {{ ref('allowed_codes') }}
    INNER JOIN sizes USING (code)
    LEFT JOIN {{ ref('probabilities') }} USING (posting_id, code)
),

overall AS (
    SELECT
        posting_id,
        greatest(steady_sum(probability), 1e-9) AS of_candidates,
        (SELECT sum(sizes.size) FROM sizes) - coalesce(sum(size), 0) AS size_of_others
    FROM (SELECT posting_id FROM {{ ref('predictions') }}) AS postings
    LEFT JOIN {{ ref('probabilities') }} USING (posting_id)
    LEFT JOIN sizes USING (code)
    GROUP BY posting_id
),

among_allowed AS (
    SELECT
        posting_id,
        coalesce(steady_sum(probability), 0) AS of_allowed,
        if({{ has_index | default(false) }}, max(probability) / 2, NULL) AS most,
        sum(size) FILTER (probability IS NULL) AS size_of_kin
    FROM allowed
    GROUP BY posting_id
),

odds_of_allowed AS (
    SELECT
        posting_id,
        code,
        size / sum(size) OVER (PARTITION BY posting_id) AS share_by_size,
        least(of_allowed / of_candidates, 1) AS expectedness,
        greatest(1e-300, coalesce(
            probability,
            least(
                greatest(1 - of_candidates, 1e-9) * size * (0.9 * expectedness / size_of_kin + 0.1 / size_of_others),
                most
            )
        )) AS odds
    FROM allowed
    INNER JOIN overall USING (posting_id)
    INNER JOIN among_allowed USING (posting_id)
),

shared AS (
    SELECT
        *,
        relative / (sum(to_units(relative)) OVER (PARTITION BY posting_id) / 1e12) AS share_by_odds,
        0.15 * (1 - expectedness) AS size_part
    FROM (SELECT *, odds / max(odds) OVER (PARTITION BY posting_id) AS relative FROM odds_of_allowed) AS scaled
)

SELECT
    posting_id,
    code,
    ln((1 - size_part) * share_by_odds + size_part * share_by_size) AS log_odds,
    if(predictions.method = 'no_match', 'blend_index', predictions.method) AS method
FROM shared
INNER JOIN (SELECT posting_id, method FROM {{ ref('predictions') }}) AS predictions USING (posting_id)
