-- Totals by code. A posting is in a code with probability p, independently of others, so its variance is p (1 - p).
-- noqa: disable=LT02
WITH by_posting AS (
    SELECT shares.id, cut.cut_code, least(steady_sum(shares.share), 1) AS p, sum(shares.counted) AS counted
    FROM {{ ref('shares') }} AS shares LEFT JOIN {{ ref('code_levels') }} AS cut ON shares.code = cut.code
    GROUP BY ALL
)

SELECT
    {% for column in breakdown %}
    {% if column.period %}
    strftime(postings.first_seen, {{ column.period }}) AS by_{{ loop.index }},
    {% else %}
    postings.covariate_{{ column.number }} AS by_{{ loop.index }},
    {% endif %}
    {% endfor %}
    by_posting.cut_code AS code,
    sum(by_posting.counted)::BIGINT AS counted,
    steady_sum(by_posting.p) AS total,
    1.96 * sqrt(steady_sum(by_posting.p * (1 - by_posting.p))) AS margin,
    count(*) FILTER (by_posting.p = 1) AS certain
FROM by_posting
{% if breakdown %}
LEFT JOIN {{ ref('postings') }} AS postings ON by_posting.id = postings.id
{% endif %}
GROUP BY ALL
