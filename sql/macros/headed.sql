-- Another step's rows, with the first columns under the names that the user's table has for them.
-- A union takes its names from its first branch, which is the only way to name a column by a parameter.
SELECT
    headings.*,
    result.* EXCLUDE ({{ replaced | map('identifier') | join(', ') }})
FROM (
    SELECT
        {% for column in headings %}
        {{ column }}::VARCHAR,
        {% endfor %}
    FROM {{ source }} AS named
) AS headings
CROSS JOIN {{ result }} AS result
WHERE FALSE
UNION ALL
SELECT * FROM {{ result }}
