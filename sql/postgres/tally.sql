-- A table's rows by month, or by day.
SELECT
    {% for column in columns %}
    {{ column.name | identifier }}{{ '::DATE' | safe if column.is_time else '' | safe }} AS {{ column.name | identifier }},
    {% endfor %}
    count(*) AS sqlcoder_n
FROM {{ table }}
GROUP BY 1{{ ', 2' | safe if columns | length > 1 else '' | safe }}
