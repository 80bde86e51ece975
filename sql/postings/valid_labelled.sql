-- The postings to learn from, without those whose reviewed code is no full code of the classification.
SELECT * FROM {{ ref('labelled') }}
ANTI JOIN (SELECT id FROM {{ ref('reviews') }} WHERE NOT is_valid) AS invalid USING (id)
