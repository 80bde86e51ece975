-- Another step's rows, with some columns under the user's names, in the order of the first.
SELECT * RENAME (
    {% for old, new in names.items() %}
    {{ old | identifier }} AS {{ new | identifier }},
    {% endfor %}
)
FROM {{ ref('source') }} AS result
ORDER BY 1
