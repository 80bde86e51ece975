-- The postings, with a reviewed code in place of the vendor's or of none.
SELECT
    postings.* REPLACE (
        CASE
            WHEN looks_like_date(reviews.code) OR looks_like_float(reviews.code)
                THEN error(
                        'sqlcoder: ' || converted_message(reviews.code, 'the reviewed code of posting ' || reviews.id)
                    )
            ELSE coalesce(reviews.code, postings.code)
        END AS code
    )
FROM {{ ref('postings') }} AS postings
LEFT JOIN {{ ref('reviews') }} AS reviews ON postings.id = reviews.id
