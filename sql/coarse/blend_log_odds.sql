-- Blend's probability of each allowed code. What it leaves for "none of these" is shared among the classification's
-- other codes, by their labelled postings plus a half.
WITH sizes AS (
    SELECT listed.code, coalesce(priors.n_c, 0) + 0.5 AS size
    FROM (SELECT code FROM {{ ref('full_codes') }} WHERE code = full_code) AS listed
    LEFT JOIN {{ ref('blend_codes') }} AS codes ON listed.code = codes.code
    LEFT JOIN (
        SELECT * FROM {{ ref('blend_priors') }}
        SEMI JOIN (SELECT scope_id FROM {{ ref('blend_scopes') }} WHERE level = 'all') AS everyone USING (scope_id)
    ) AS priors ON codes.code_id = priors.code_id
),

rest AS (
    SELECT
        posting_id,
        greatest(1 - steady_sum(probability), 1e-9) AS left_over,
        (SELECT sum(sizes.size) FROM sizes) - coalesce(sum(size), 0) AS size_of_others
    FROM {{ ref('probabilities') }} LEFT JOIN sizes USING (code)
    GROUP BY posting_id
)

SELECT
    posting_id,
    code,
    ln(greatest(coalesce(likely.probability, left_over * size / size_of_others), 1e-300)) AS log_odds,
    predictions.method
FROM {{ ref('allowed_codes') }}
INNER JOIN sizes USING (code)
INNER JOIN rest USING (posting_id)
LEFT JOIN {{ ref('probabilities') }} AS likely USING (posting_id, code)
INNER JOIN (SELECT posting_id, method FROM {{ ref('predictions') }}) AS predictions USING (posting_id)
