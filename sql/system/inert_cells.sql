-- Rows for a text file. Text that a spreadsheet would run as a formula gets a leading apostrophe.
SELECT
    {% for name, type in columns.items() %}
    {% if type == 'VARCHAR' %}
    if(looks_like_formula({{ name | identifier }}), chr(39) || {{ name | identifier }}, {{ name | identifier }})
    {% else %}
    {{ name | identifier }}
    {% endif %}
        AS {{ name | identifier }},
    {% endfor %}
FROM {{ ref('source') }} AS result
