-- For a result without a checksum, as format 1 has them: whether its rows contradict its run's record or probabilities.
SELECT
    count(*) <> {{ n_postings }}
    OR count(*) FILTER (result.method IN ('given', 'reviewed')) <> {{ n_given }}
    OR count(*) FILTER (result.method = 'no_match' AND result.{{ target | identifier }} IS NOT NULL) > 0
    {% if side %}
    OR count(*) FILTER (result.method NOT IN ('given', 'reviewed') AND likely.probability IS NULL) > 0
    {% endif %}
        AS is_edited
FROM {{ ref('source') }} AS result
{% if side %}
LEFT JOIN {{ ref('side') }} AS likely
    ON
        result.{{ id | identifier }} = likely.{{ id | identifier }}
        AND result.{{ target | identifier }} = likely.{{ target | identifier }}
        AND result.confidence = likely.probability
{% endif %}
