-- One row: what became of the reviews in a job.
SELECT
    count(postings.id) AS reviewed_postings,
    count(departed.id) AS departed_reviews,
    count(*) FILTER (postings.id IS NULL AND departed.id IS NULL AND NOT reviews.is_copy) AS reviews_of_unknown_ids,
    count(*) FILTER (NOT reviews.is_valid) AS invalid_reviews
FROM {{ ref('reviews') }} AS reviews
LEFT JOIN {{ ref('postings') }} AS postings ON reviews.id = postings.id
LEFT JOIN {{ ref('departed') }} AS departed ON reviews.id = departed.id
