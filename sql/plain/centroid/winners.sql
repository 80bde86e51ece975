-- The highest score wins, the smaller code among scores within 1e-9. Confidence is its softmax share.
SELECT id, min(code) FILTER (gap >= -1e-9) AS code, 1 / fsum(exp(gap)) AS confidence, 'centroid' AS method
FROM (SELECT *, score - max(score) OVER (PARTITION BY id) AS gap FROM {{ ref('scores') }}) AS gaps
GROUP BY id
