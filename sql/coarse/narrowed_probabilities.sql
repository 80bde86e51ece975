-- The probabilities, with those of coarsely coded postings kept within their codes.
SELECT * FROM {{ ref('probabilities') }} ANTI JOIN {{ ref('coarse_postings') }} USING (posting_id)
UNION ALL BY NAME
SELECT * EXCLUDE (method) FROM {{ ref('narrowed') }}
WHERE rank <= {{ n_leading }} OR probability >= {{ smallest }}
