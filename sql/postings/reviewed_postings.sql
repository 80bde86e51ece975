-- The postings, with a reviewed code in place of the vendor's or of none.
SELECT
    postings.* REPLACE (
        coalesce(reviews.code, postings.code) AS code,
        coalesce(postings.given_code, if(reviews.id IS NULL, NULL, postings.code)) AS given_code
    )
FROM {{ ref('postings') }} AS postings
LEFT JOIN {{ ref('reviews') }} AS reviews ON postings.id = reviews.id
