-- How many postings have each value that is no full code. A review settles one.
SELECT given_code AS val, count(*) AS n FROM {{ ref('postings') }} ANTI JOIN {{ ref('reviews') }} USING (id)
WHERE given_code IS NOT NULL
GROUP BY given_code
