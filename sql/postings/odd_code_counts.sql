-- How many postings have each kind of odd code, with an example.
SELECT reason, sum(n) AS n, left(arg_min(code, (-n, code)), 60) AS example
FROM {{ ref('odd_codes') }}
GROUP BY reason
ORDER BY reason
