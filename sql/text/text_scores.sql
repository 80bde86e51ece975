-- Each advert's probability, which is the mean of the models', and the range of the middle 95% of them.
-- All the models are summed in one pass. Scaling TF-IDF to length 1 waits until after the sum.
WITH texts AS (
    SELECT
        counts.advert,
        sqrt(sum((counts.n * counts.n)::HUGEINT * weights.idf_squared)::DOUBLE / 1e12) AS length,
        {% for member in range(intercepts | length) %}
        sum(counts.times * weights.weight_{{ member }}) AS sum_{{ member }},
        {% endfor %}
    FROM (SELECT *, n::DOUBLE AS times FROM {{ ref('text_known_counts') }}) AS counts
    INNER JOIN {{ ref('text_weights') }} AS weights ON counts.term_id = weights.term_id
    GROUP BY counts.advert, counts.field
),

models AS (
    SELECT
        adverts.id,
        count(texts.advert) > 0 AS has_known_term,
        [
            {% for intercept in intercepts %}
            odds_to_probability({{ intercept }} + sum(on_grid(coalesce(sum_{{ loop.index0 }} / length, 0), 1048576))),
            {% endfor %}
        ] AS probabilities
    FROM {{ ref('text_chunk') }} AS adverts
    LEFT JOIN texts ON adverts.advert = texts.advert
    GROUP BY adverts.id
)

SELECT
    id,
    has_known_term,
    round(list_avg(probabilities), 12) AS probability,
    -- A few extreme models can pull the mean outside the percentiles.
    least(probability, round(list_aggregate(probabilities, 'quantile_cont', 0.025), 12)) AS lower,
    greatest(probability, round(list_aggregate(probabilities, 'quantile_cont', 0.975), 12)) AS upper
FROM models
