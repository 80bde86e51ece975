-- The itaposts postings, with the parents and labels that their dimensions add.
SELECT
    facts.*,
    {% for dimension in dimensions %}
    dimension_{{ loop.index }}.* EXCLUDE (dimension_key),
    {% endfor %}
FROM {{ ref('facts') }} AS facts
{% for dimension in dimensions %}
LEFT JOIN (
    SELECT
        as_text({{ dimension.key }}) AS dimension_key,
        {% for column in dimension.columns %}
        min({{ column }}) AS {{ column }},
        {% endfor %}
    FROM {{ dimension.table }}
    GROUP BY dimension_key
) AS dimension_{{ loop.index }} ON as_text(facts.{{ dimension.key }}) = dimension_{{ loop.index }}.dimension_key
{% endfor %}
