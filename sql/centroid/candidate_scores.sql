-- Every candidate's score, and its parts.
SELECT
    posting_id,
    pair_id,
    prior,
    distance_finish({{ distance }}, gain + n_skills * base_term, total, n_skills) AS similarity,
    sector_term,
    gains.prior + similarity + sector_term AS score
FROM {{ ref('gains') }} AS gains
