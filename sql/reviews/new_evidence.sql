-- What a model reads of each reviewed posting, a row for each value, so that the review outlives the posting.
-- A column is kept once. Copies add nothing.
WITH decided AS MATERIALIZED (
    SELECT * FROM {{ ref('postings') }}
    WHERE id IN (SELECT own.id FROM {{ ref('in_force') }} AS own WHERE is_code(own.decision) AND NOT own.is_copy)
),

cells AS (
    SELECT id, {{ date }} AS column_name, first_seen::VARCHAR AS value FROM decided
    {% for field, name in columns.items() %}
    UNION ALL
    SELECT id, {{ name }}, nullif({{ field | identifier }}, '') FROM decided
    {% endfor %}
    UNION ALL
    SELECT id, {{ skill }}, names.skill
    FROM (SELECT id, unnest(skill_ids) AS skill_id FROM decided) AS listed
    INNER JOIN {{ ref('skill_names') }} AS names USING (skill_id)
)

SELECT DISTINCT id, column_name, value
FROM cells ANTI JOIN {{ ref('evidence') }} USING (id, column_name)
WHERE value IS NOT NULL AND column_name IS NOT NULL
