-- Each posting's listed codes and code 0, with the ln of their first probabilities.
SELECT posting_id, code_id, score - ln_total AS first_score, is_backed, set_id, is_later, is_unseen, is_short, n_skills
FROM {{ ref('first_scores') }} INNER JOIN {{ ref('situations') }} USING (posting_id)
WHERE code_id > 0 AND score >= bar
UNION ALL
SELECT posting_id, 0, other_score - ln_total, TRUE, set_id, is_later, is_unseen, is_short, n_skills
FROM {{ ref('situations') }}
