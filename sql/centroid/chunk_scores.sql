-- Every candidate's score, in its parts.
SELECT
    posting_id,
    pair_id,
    prior,
    distance_finish({{ distance }}, gain + n_skills * base_term, total, n_skills) AS similarity,
    sector_term
FROM {{ ref('gains') }}
