-- The highest score wins, the smaller code among scores within 1e-9. Confidence is its softmax share.
WITH tops AS (
    SELECT posting_id, max(best) AS top FROM {{ ref('block_winners') }} GROUP BY posting_id
),

winners AS (
    SELECT
        posting_id,
        min(if(best >= top - 1e-9, pair_id, NULL)) AS pair_id,
        1 / steady_sum(odds * exp(best - top)) AS confidence
    FROM {{ ref('block_winners') }} INNER JOIN tops USING (posting_id)
    GROUP BY posting_id
)

SELECT winners.posting_id, lines.code, winners.confidence, 'centroid' AS method
FROM winners
INNER JOIN {{ ref('chunk_lines') }} AS lines ON winners.pair_id = lines.pair_id
WHERE lines.n_candidates > 1
