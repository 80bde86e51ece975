-- Another step's rows, with the first columns under the names that the user's table has for them, and without `hidden`.
-- A union takes its names from its first branch, which is the only way to name a column by a parameter.
WITH sqlcoder_shown AS (SELECT COLUMNS(lambda name: name <> {{ hidden }}) FROM {{ ref('result') }})

SELECT
    headings.*,
    sqlcoder_shown.* EXCLUDE ({{ replaced | map('identifier') | join(', ') }})
FROM (
    SELECT
        {% for column in headings %}
        {{ column }}::VARCHAR,
        {% endfor %}
    FROM {{ ref('source') }} AS named
) AS headings
CROSS JOIN sqlcoder_shown
WHERE FALSE
UNION ALL
SELECT * FROM sqlcoder_shown
