-- The experts' scores for the postings with a hint, and those by the labels alone for the others.
SELECT posting_id, code_id, score FROM {{ ref('expert_scores') }}
UNION ALL
SELECT posting_id, code_id, score FROM {{ ref('label_scores') }}
ANTI JOIN (SELECT posting_id FROM {{ ref('expert_scores') }} WHERE code_id = 0) AS hinted USING (posting_id)
