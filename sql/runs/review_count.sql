-- How many postings need review.
SELECT count(*) AS n FROM {{ ref('coded_rows') }}
WHERE wants_review(code, confidence, model_id, {{ threshold }})
