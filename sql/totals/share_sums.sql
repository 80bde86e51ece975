-- The probabilities of each cell and code, summed. `doubt` sums p (1 - p).
SELECT cell_id, status, is_open, code, partial_sum(share) AS summed, partial_sum(share * (1 - share)) AS doubt
FROM {{ ref('shares') }}
GROUP BY ALL
