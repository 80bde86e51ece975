-- The predictions, with those of coarsely coded postings kept within their codes. One with no allowed code gets none.
SELECT * FROM {{ ref('predictions') }} ANTI JOIN {{ ref('coarse_postings') }} USING (posting_id)
UNION ALL BY NAME
SELECT
    posting_id,
    best.code,
    coalesce(best.probability, 0) AS confidence,
    coalesce(best.method, 'no_match') AS method,
    {% if has_probabilities %}
    next_best.code AS runner_up,
    next_best.probability AS runner_up_confidence,
    {% endif %}
FROM {{ ref('coarse_postings') }}
LEFT JOIN (SELECT * FROM {{ ref('narrowed') }} WHERE rank = 1) AS best USING (posting_id)
LEFT JOIN (SELECT * FROM {{ ref('narrowed') }} WHERE rank = 2) AS next_best USING (posting_id)
