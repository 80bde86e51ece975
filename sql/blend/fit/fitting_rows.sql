-- The features on which weights are fitted. Beyond the 12 best candidates under the starting weights, one in eight is
-- kept to stand for the others, and so is the true code. A true code that is no candidate counts as code 0.
WITH ranked AS (
    SELECT
        posting_id,
        scores.code_id,
        queries.id,
        queries.near_level,
        if(bool_or(scores.code_id = queries.code_id) OVER (PARTITION BY posting_id), queries.code_id, 0) AS true_id,
        scores.code_id = 0 OR row_number() OVER (
            PARTITION BY posting_id ORDER BY score DESC, scores.code_id ASC
        ) <= 12 AS is_near,
        (scores.code_id + queries.draw // 1000000) % 8 = 0 AS is_drawn
    FROM {{ ref('candidate_scores') }} AS scores
    INNER JOIN {{ ref('chunk_queries') }} AS queries USING (posting_id)
),

features AS (
    SELECT posting_id, code_id, source, a, b, c, d FROM {{ ref('evidence') }}
    UNION ALL
    SELECT posting_id, code_id, source, a, b, c, d FROM {{ ref('prior_features') }}
)

SELECT
    ranked.near_level,
    posting_id,
    code_id,
    code_id = ranked.true_id AS is_true,
    if(ranked.is_near OR is_true, 1, 8) AS stands_for,
    features.source,
    features.a,
    features.b,
    features.c,
    features.d
FROM features
INNER JOIN ranked USING (posting_id, code_id)
WHERE ranked.is_near OR ranked.is_drawn OR code_id = ranked.true_id
