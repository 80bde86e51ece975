-- The user's columns under our names. Ids and codes become text.
SELECT
    {% for pick in picks %}
    {% if pick.kind in ('key', 'text_key') %}
    unguarded(keyed.{{ pick.name | identifier }}) AS {{ pick.name | identifier }},
    {% elif pick.kind == 'text' %}
    as_text(keyed.{{ pick.name | identifier }}) AS {{ pick.name | identifier }},
    {% else %}
    keyed.{{ pick.name | identifier }},
    {% endif %}
    {% endfor %}
FROM (
    SELECT
        {% for pick in picks %}
        {% if pick.kind in ('key', 'spelling') %}
        as_key(picked.{{ pick.name | identifier }}, {{ pick.label }}) AS {{ pick.name | identifier }},
        {% elif pick.kind == 'date' %}
        as_date_text(picked.{{ pick.name | identifier }}) AS {{ pick.name | identifier }},
        {% else %}
        picked.{{ pick.name | identifier }},
        {% endif %}
        {% endfor %}
    FROM (
        SELECT
            {% for pick in picks %}
            {{ pick.value }} AS {{ pick.name | identifier }},
            {% endfor %}
        FROM {{ ref('source') }}
    ) AS picked
) AS keyed
