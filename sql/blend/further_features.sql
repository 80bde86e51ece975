-- What neighbours and copies say for a code, with the first score that its prior alone would give it.
WITH said AS (
    SELECT * FROM {{ ref('neighbour_features') }}
    UNION ALL BY NAME
    SELECT * FROM {{ ref('copy_features') }}
)

SELECT
    said.*,
    coalesce(near.score, terms.lacked_prior) + coalesce(wide.score, 0) - postings.ln_total AS first_score,
    postings.set_id,
    postings.is_later,
    postings.is_unseen,
    postings.is_short,
    postings.n_skills
FROM said
INNER JOIN {{ ref('situations') }} AS postings ON said.posting_id = postings.posting_id
INNER JOIN {{ ref('near_terms') }} AS terms ON postings.near_id = terms.near_id
LEFT JOIN {{ ref('priors') }} AS near ON postings.near_id = near.scope_id AND said.code_id = near.code_id
LEFT JOIN {{ ref('priors') }} AS wide ON terms.wide_id = wide.scope_id AND said.code_id = wide.code_id
