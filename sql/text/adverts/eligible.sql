-- The eligible adverts, with all the columns that they came with.
SELECT
    {% for field, column in columns.items() %}
    {{ field | identifier }} AS {{ column | identifier }},
    {% endfor %}
FROM {{ ref('verdicts') }} AS adverts
WHERE adverts.failed IS NULL
ORDER BY adverts.advert
