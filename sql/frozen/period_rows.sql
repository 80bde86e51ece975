-- The rows of a result or of its probabilities that are in the frozen period, or else those that are not.
SELECT * FROM {{ ref('source') }} AS source
{% if inside %}
{{ 'SEMI' | safe if is_inside else 'ANTI' | safe }} JOIN {{ ref('inside') }} AS inside
    ON as_key(source.{{ id | identifier }}, '') = inside.id
{% endif %}
ORDER BY ALL
