-- For each posting and block, each candidate's prior, similarity and sector term. Its score is their sum.
SELECT
    posting_id,
    {% for lane in range(lanes) %}
    pair_{{ lane }},
    prior_{{ lane }},
    sector_term_{{ lane }},
    distance_finish(
        {{ distance }},
        gain_{{ lane }} + n_skills * distance_term({{ distance }}, floor_{{ lane }}, 1 / n_skills, mass),
        total_{{ lane }},
        n_skills
    ) AS similarity_{{ lane }},
    {% endfor %}
FROM {{ ref('block_terms') }}
INNER JOIN {{ ref('query_masses') }} USING (posting_id)
INNER JOIN {{ ref('candidate_blocks') }} USING (block_id)
INNER JOIN {{ ref('sector_terms') }} USING (block_id, sector_code)
