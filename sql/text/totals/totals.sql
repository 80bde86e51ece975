-- Each group's count, and its share corrected for the error rates (Rogan and Gladen's estimator).
-- The 95% interval is Fieller's: the true shares s that could have given the share seen, which are those with
--   (seen - s recall - (1 - s) false_rate)^2 <= 1.96^2 (variance of the two rates + variance of the group's errors).
-- That is a s^2 + b s + c <= 0. There is no correction if recall is not clearly above the false positive rate.
-- There is no interval if no share from 0 to 1 could have given the one seen.
WITH quadratics AS (
    SELECT
        counts.*,
        positive / adverts - false_rate AS excess,
        recall - false_rate AS gap,
        1.959964e0 ** 2 AS z2,
        gap ** 2 - z2 * (recall_variance + false_variance) AS a,
        z2 * (2 * false_variance - (recall * (1 - recall) - false_rate * (1 - false_rate)) / adverts)
        - 2 * excess * gap AS b,
        excess ** 2 - z2 * (false_variance + false_rate * (1 - false_rate) / adverts) AS c,
        sqrt(greatest(b * b - 4 * a * c, 0)) AS root
    FROM {{ ref('group_counts') }} AS counts
    CROSS JOIN {{ ref('error_rates') }} AS rates
),

corrected AS (
    SELECT
        *,
        if(a > 0 AND gap > 0, least(1, greatest(0, excess / gap)), NULL) AS estimate,
        estimate IS NOT NULL AND root > 0 AND -b + root > 0 AND -b - root < 2 * a AS has_interval,
        if(has_interval, least(estimate, greatest(0, (-b - root) / (2 * a))), NULL) AS low,
        if(has_interval, greatest(estimate, least(1, (-b + root) / (2 * a))), NULL) AS high
    FROM quadratics
)

SELECT
    {{ names }}[place + 1] AS breakdown,
    value,
    adverts,
    positive,
    lower,
    upper,
    positive / adverts AS share,
    lower / adverts AS share_lower,
    upper / adverts AS share_upper,
    positive / nullif(sum(positive) OVER (PARTITION BY place), 0) AS share_of_positives,
    round(estimate * adverts)::BIGINT AS corrected,
    floor(low * adverts)::BIGINT AS corrected_lower,
    ceil(high * adverts)::BIGINT AS corrected_upper,
    estimate AS corrected_share,
    low AS corrected_share_lower,
    high AS corrected_share_upper,
    {% if has_title_words %}
    with_title_words,
    with_title_words / nullif(positive, 0) AS share_with_title_words,
    {% endif %}
FROM corrected
ORDER BY place, try_cast(value AS DOUBLE), value NULLS LAST
