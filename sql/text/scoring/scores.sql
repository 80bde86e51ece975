-- Each advert's probability, which is the mean of the models', and the range of the middle 95% of them.
-- All the models are summed in one pass, and scaling TF-IDF to length 1 waits until after the sum. The sums are exact:
-- a stretch has at most 2^12 terms and a weight is under 2^19, so neither half of a packed sum spills into the other.
-- noqa: disable=LT02,CP02
WITH stretches AS (
    SELECT
        -- With an aggregate on each side of the join, DuckDB 2 does not group the weights first, which is slower.
        min(mentions.advert) AS advert,
        mentions.field,
        {% for pair in range((intercepts | length + 1) // 2) %}
        sum(weights.weights_{{ pair }})::BIGINT AS sums_{{ pair }},
        {% endfor %}
    FROM {{ ref('known_mentions') }} AS mentions
    INNER JOIN {{ ref('weights') }} AS weights ON mentions.term_id = weights.term_id
    GROUP BY mentions.advert, mentions.field, mentions.stretch
),

texts AS (
    SELECT
        advert,
        field,
        {% for member in range(intercepts | length) %}
        sum({% if member is even %}low_half{% else %}high_half{% endif %}(sums_{{ member // 2 }})) AS sum_{{ member }},
        {% endfor %}
    FROM stretches
    GROUP BY advert, field
),

scaled AS (
    SELECT texts.*, {{ unit }} / lengths.length AS factor
    FROM texts
    INNER JOIN {{ ref('lengths') }} AS lengths ON texts.advert = lengths.advert AND texts.field = lengths.field
),

models AS (
    SELECT
        adverts.id,
        count(scaled.advert) > 0 AS has_known_term,
        [
            {% for intercept in intercepts %}
            odds_to_probability({{ intercept }} + sum(on_grid(coalesce(sum_{{ loop.index0 }} * factor, 0), 1048576))),
            {% endfor %}
        ] AS probabilities
    FROM {{ ref('chunk_adverts') }} AS adverts
    LEFT JOIN scaled ON adverts.advert = scaled.advert
    GROUP BY adverts.id
),

ranges AS (
    SELECT *, list_aggregate(probabilities, 'quantile_cont', [0.025, 0.975]) AS ends
    FROM models
)

SELECT
    id,
    has_known_term,
    round(list_avg(probabilities), 12) AS probability,
    -- A few extreme models can pull the mean outside the percentiles.
    least(probability, round(ends[1], 12)) AS lower,
    greatest(probability, round(ends[2], 12)) AS upper
FROM ranges
