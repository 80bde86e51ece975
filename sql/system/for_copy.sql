-- Rows as PostgreSQL's COPY reads them from CSV.
SELECT
    {% for column in columns %}
    {% set name = column.name | identifier %}
    {% if column.local == 'VARCHAR[]' %}
    '{' || array_to_string(list_transform(
        {{ name }}, lambda item: coalesce('"' || regexp_replace(item, '(["\\])', '\\\1', 'g') || '"', 'NULL')
    ), ',') || '}',
    {% elif column.local == 'BLOB' %}
    '\x' || hex({{ name }}),
    {% else %}
    {{ name }},
    {% endif %}
    {% endfor %}
FROM {{ ref('source') }}
