-- How many postings have each kind of value that is no full code, with the commonest.
SELECT reason, sum(counts.n) AS n, left(arg_min(val, (-counts.n, val)), 60) AS example
FROM {{ ref('set_aside_values') }} AS counts
INNER JOIN (SELECT DISTINCT val, reason FROM {{ ref('given_codes') }}) AS reasons USING (val)
GROUP BY reason
ORDER BY reason
