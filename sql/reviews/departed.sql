-- The reviewed postings that the source no longer has, from the evidence that was kept. They are learned from, and are
-- in no result. A skill that no posting has any more is dropped.
WITH gone AS (
    SELECT id, code FROM {{ ref('reviews') }} ANTI JOIN {{ ref('merged') }} USING (id)
    WHERE is_valid
),

kept AS (
    SELECT
        gone.id,
        gone.code,
        {% for field, name in columns.items() %}
        min(evidence.value) FILTER (evidence.column_name = {{ name }}) AS {{ field | identifier }},
        {% endfor %}
        min(evidence.value) FILTER (evidence.column_name = {{ date }})::DATE AS first_seen,
        list_sort(list_distinct(list(names.skill_id)))::INTEGER[] AS skill_ids
    FROM gone
    INNER JOIN {{ ref('evidence') }} AS evidence ON gone.id = evidence.id
    LEFT JOIN {{ ref('skill_names') }} AS names
        ON
            evidence.column_name = {{ skill }}
            AND without_case(single_spaced(evidence.value)) = without_case(single_spaced(names.skill))
    GROUP BY gone.id, gone.code
)

SELECT
    ((SELECT coalesce(max(posting_id), 0) FROM {{ ref('merged') }}) + row_number() OVER (ORDER BY id))::INTEGER
        AS posting_id,
    * REPLACE (if({{ has_group }}, group_code, 'all') AS group_code, coalesce(sector_code, '') AS sector_code),
    first_seen AS last_seen
FROM kept
WHERE len(skill_ids) > 0 OR concat({% for field in columns %}{{ field | identifier }}, {% endfor %}'') <> ''
