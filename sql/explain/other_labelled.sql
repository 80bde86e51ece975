-- The labelled postings, except the one to explain.
SELECT * FROM {{ ref('labelled') }} ANTI JOIN {{ ref('explained_posting') }} USING (posting_id)
