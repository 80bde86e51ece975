-- One name for each code, from the first of the `parts` that has one.
SELECT code, arg_min(label, (place, label)) AS label
FROM (
    {% for part in parts %}
    {{ '' | safe if loop.first else 'UNION ALL' | safe }}
    SELECT DISTINCT code, label, {{ loop.index }} AS place FROM {{ part }}
    {% endfor %}
) AS named
WHERE code IS NOT NULL AND label IS NOT NULL
GROUP BY code
