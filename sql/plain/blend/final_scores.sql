-- The final score weighs the first one, the neighbours and the copies. A code that only neighbours or copies bring has
-- its prior as its first score.
SELECT
    posting_id,
    code_id,
    coalesce(listed.first_score, priors.score - postings.ln_total) AS so_far,
    so_far * (w.first_score + is_later::INTEGER * w.later_score + skill_length(len(skill_ids)) * w.length_score)
    + exp(so_far) * w.first_probability
    + ln(1.001 - least(exp(so_far), 1)) * w.against_score
    + (code_id = 0)::INTEGER * (
        w.unlisted + so_far * w.unlisted_score + is_unseen::INTEGER * w.unlisted_unseen
        + is_later::INTEGER * w.later_unlisted
    )
    + coalesce(
        near.neighbour_share * w.neighbour_share + near.neighbour_best * w.neighbour_best
        + near.neighbour_vote * w.neighbour_vote + near.neighbour_sector * w.neighbour_sector,
        copies.copy_share * (w.copy_share + is_short::INTEGER * w.short_copy_share)
        + copies.copy_count * w.copy_count,
        0
    ) AS score
FROM {{ ref('shortlists') }} AS listed
FULL JOIN {{ ref('neighbour_features') }} AS near USING (posting_id, code_id)
FULL JOIN {{ ref('copy_features') }} AS copies USING (posting_id, code_id)
INNER JOIN {{ ref('situations') }} AS postings USING (posting_id)
INNER JOIN {{ ref('all_priors') }} AS priors USING (near_id, code_id)
INNER JOIN (SELECT * RENAME (evidence AS situation) FROM {{ ref('weight_sets') }}) AS w USING (near_level, situation)
