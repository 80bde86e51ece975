-- What the labels say for each code, and as `index` all that the index changes.
SELECT * FROM {{ ref('of_labels') }}
UNION ALL
SELECT code, 'index', NULL, facts.score - coalesce(sums.weight, 0) AS weight
FROM {{ ref('code_facts') }} AS facts
LEFT JOIN (SELECT code, steady_sum(weight) AS weight FROM {{ ref('of_labels') }} GROUP BY code) AS sums USING (code)
WHERE abs(facts.score - coalesce(sums.weight, 0)) > 1e-9
