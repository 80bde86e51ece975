-- One row: the reviews that could not be used in full.
SELECT
    count(*) FILTER (postings.id IS NULL) AS reviews_of_unknown_ids,
    count(*) FILTER (NOT reviews.is_valid) AS invalid_reviews,
    (
        SELECT count(DISTINCT id) FROM {{ ref('picked_reviews') }} AS picked ANTI JOIN {{ ref('reviews') }} USING (id)
        WHERE picked.code IS NOT NULL
    ) AS reviews_without_code
FROM {{ ref('reviews') }} AS reviews
LEFT JOIN {{ ref('postings') }} AS postings ON reviews.id = postings.id
