-- Every posting with every candidate of its group, the winner first. `confidence` is the candidate's softmax share.
WITH scored AS (
    SELECT
        to_code.id AS general_id,
        pairs.code,
        if(modal.method = 'frequency' AND scores.pair_id IS NOT NULL, 'centroid', modal.method) AS method,
        {{ prior_weight }} * ln(pairs.n_c) AS prior,
        scores.similarity,
        scores.sector_term,
        coalesce(scores.score, {{ prior_weight }} * ln(pairs.n_c)) AS full_score,
        full_score - max(full_score) OVER (PARTITION BY to_code.posting_id) AS gap
    FROM {{ ref('to_code') }} AS to_code
    INNER JOIN {{ ref('modal_predictions') }} AS modal ON to_code.posting_id = modal.posting_id
    LEFT JOIN {{ ref('pairs') }} AS pairs ON to_code.group_code = pairs.group_code
    LEFT JOIN {{ ref('candidate_scores') }} AS scores
        ON to_code.posting_id = scores.posting_id AND pairs.pair_id = scores.pair_id
)

SELECT
    general_id,
    code,
    coalesce(exp(gap) / (sum(to_units(exp(gap))) OVER (PARTITION BY general_id) / 1e12), 0) AS confidence,
    method,
    row_number() OVER (PARTITION BY general_id ORDER BY if(gap >= -1e-9, 0, gap) DESC, code ASC) AS rank,
    full_score AS score,
    prior,
    similarity,
    sector_term
FROM scored
ORDER BY general_id, rank
