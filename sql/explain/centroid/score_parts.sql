-- Each candidate's labelled postings, and its score with the three parts of it.
SELECT code, pairs.n_c AS n_labelled, score, prior, similarity, sector_term
FROM (SELECT * FROM {{ ref('pairs') }} SEMI JOIN {{ ref('to_code') }} USING (group_code)) AS pairs
INNER JOIN {{ ref('explained_scores') }} USING (code)
