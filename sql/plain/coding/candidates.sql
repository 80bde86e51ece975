-- The codes that each group's labelled postings carry, and how often. `odds` is how they weigh with no other evidence.
SELECT
    group_code, code, count(*) AS n, count(*) OVER (PARTITION BY group_code) AS n_candidates,
    pow(n / max(n) OVER (PARTITION BY group_code), {{ prior_weight }}) AS odds
FROM {{ ref('postings') }}
WHERE code IS NOT NULL AND group_code IS NOT NULL
GROUP BY group_code, code
