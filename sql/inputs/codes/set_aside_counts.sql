-- How many postings have each kind of value that is no full code, with the commonest. A review settles one.
SELECT reason, sum(counts.n) AS n, left(arg_min(val, (-counts.n, val)), 60) AS example
FROM (
    SELECT given_code AS val, count(*) AS n FROM {{ ref('postings') }} ANTI JOIN {{ ref('reviews') }} USING (id)
    WHERE given_code IS NOT NULL
    GROUP BY given_code
) AS counts
INNER JOIN (SELECT DISTINCT val, reason FROM {{ ref('given_codes') }}) AS reasons USING (val)
GROUP BY reason
ORDER BY reason
