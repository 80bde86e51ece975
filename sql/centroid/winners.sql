-- The highest score wins, the smaller code among scores within 1e-9. Confidence is its softmax share.
WITH scores AS MATERIALIZED (
    SELECT posting_id, pair_id, score FROM {{ ref('candidate_scores') }}
),

tops AS (
    SELECT posting_id, max(score) AS top FROM scores GROUP BY posting_id
),

winners AS (
    SELECT
        posting_id,
        min(pair_id | (score < top - 1e-9)::INTEGER * 2147483647) AS pair_id,
        1 / steady_sum(exp(score - top)) AS confidence
    FROM scores INNER JOIN tops USING (posting_id)
    WHERE score > top - 29  -- the others' odds round to 0
    GROUP BY posting_id
)

SELECT winners.posting_id, lines.code, winners.confidence, 'centroid' AS method
FROM winners
INNER JOIN {{ ref('chunk_lines') }} AS lines ON winners.pair_id = lines.pair_id
WHERE lines.n_candidates > 1
