-- The figures of all levels under the user's names: by cell, and within it each code before those under it.
WITH figures AS (
    {% for part in parts %}
    {{ '' | safe if loop.first else 'UNION ALL' | safe }}
    SELECT *, {{ loop.index }} AS depth FROM {{ part }}
    {% endfor %}
),

ancestries AS (
    SELECT
        ancestors[depth] AS code,
        depth,
        min(ancestors[:depth]) AS ancestry
    FROM (
        SELECT [{% for level in levels %}coalesce(level_of(levels, {{ level.number }}::INTEGER), code), {% endfor %}] AS ancestors
        FROM {{ ref('code_levels') }}
    ) AS listed
    CROSS JOIN range(1, {{ levels | length + 1 }}) AS depths (depth)
    GROUP BY ALL
)

SELECT
    {% if levels | length > 1 %}
    {{ levels | map(attribute='number') | list }}[depth] AS {{ names.level | identifier }},
    {% endif %}
    {% for level in levels %}
    ancestries.ancestry[{{ loop.index }}] AS {{ level.name | identifier }},
    {% endfor %}
    {% if has_labels %}
    labels.label AS {{ names.label | identifier }},
    {% endif %}
    {% for name in by %}
    cells.key_{{ loop.index }} AS {{ name | identifier }},
    {% endfor %}
    {% for name in measures %}
    figures.{{ name | identifier }} AS {{ names[name] | identifier }},
    {% endfor %}
FROM figures
INNER JOIN (SELECT DISTINCT * EXCLUDE (cell_id) FROM {{ ref('wider') }}) AS cells ON figures.cell_id = cells.wider_id
LEFT JOIN ancestries USING (code, depth)
LEFT JOIN {{ ref('labels') }} AS labels USING (code)
WHERE cells.key_{{ by | length + 1 }}
ORDER BY {% if largest_first %}round(abs(figures.change), 6) DESC, {% endif %}figures.cell_id, ancestries.ancestry, depth
