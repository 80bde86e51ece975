-- The postings that came with a code, from the vendor or from a review.
SELECT postings.id, postings.code, 1e0 AS confidence, given_method(reviews.id) AS method
FROM {{ ref('postings') }} AS postings
LEFT JOIN {{ ref('reviews') }} AS reviews ON postings.id = reviews.id
WHERE postings.code IS NOT NULL
