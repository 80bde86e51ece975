-- For a result without a checksum, as format 1 has them: whether its rows contradict its run's record or probabilities.
SELECT
    count(*) <> {{ n_postings }}
    OR count(*) FILTER (result.method IN ('given', 'reviewed')) <> {{ n_given }}
    OR count(*) FILTER (result.method = 'no_match' AND result.{{ target }} IS NOT NULL) > 0
    {% if side %}
    OR count(*) FILTER (result.method NOT IN ('given', 'reviewed') AND likely.probability IS NULL) > 0
    {% endif %}
        AS is_edited
FROM {{ source }} AS result
{% if side %}
LEFT JOIN {{ side }} AS likely
    ON
        result.{{ id }} = likely.{{ id }} AND result.{{ target }} = likely.{{ target }}
        AND result.confidence = likely.probability
{% endif %}
