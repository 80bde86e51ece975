-- Rows by method, the commonest first.
SELECT method, count(*) AS n, steady_sum(confidence) / count(confidence) AS mean_confidence
FROM {{ ref('source') }}
GROUP BY method
ORDER BY n DESC, method ASC
