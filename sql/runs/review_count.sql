-- How many postings need review.
SELECT count(*) AS n FROM {{ ref('imputed_rows') }}
WHERE wants_review(code, confidence, {{ threshold }})
