-- The codes that each group's labelled postings carry, and how often.
SELECT
    group_code, code, count(*) AS n, count(*) OVER (PARTITION BY group_code) AS n_candidates,
    {% if prior_weight == 1 %}
    n AS odds
    {% else %}
    (n / max(n) OVER (PARTITION BY group_code)) ** {{ prior_weight }} AS odds
    {% endif %}
FROM {{ ref('postings') }}
WHERE code IS NOT NULL AND group_code IS NOT NULL
GROUP BY group_code, code
