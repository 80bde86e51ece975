-- For each column, whether its values are longer than this on average.
SELECT
    {% for column in columns %}
    avg(length({{ column.sent }})) > {{ longest }} AS {{ column.name | identifier }},
    {% endfor %}
    FALSE AS sqlcoder_none
FROM {{ table }}
WHERE {{ condition }}
