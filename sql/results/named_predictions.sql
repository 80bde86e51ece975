-- The predictions under the user's ids.
SELECT
    postings.id AS general_id,
    predictions.code,
    predictions.confidence,
    predictions.method
FROM {{ ref('predictions') }} AS predictions
INNER JOIN {{ ref('postings') }} AS postings ON predictions.posting_id = postings.posting_id
ORDER BY general_id
