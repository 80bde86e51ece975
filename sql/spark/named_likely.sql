-- The likely codes by id, which orders the postings of all pieces.
SELECT postings.id AS posting_id, likely.code, likely.probability
FROM {{ ref('likely_codes') }} AS likely
INNER JOIN {{ ref('postings') }} AS postings ON likely.posting_id = postings.posting_id
