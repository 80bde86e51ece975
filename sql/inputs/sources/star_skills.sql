-- The itaposts skills under their labels. Skills that share a label stay apart, and one without a label goes by its id.
WITH labels AS (
    {% if names %}
    SELECT {{ key }} AS skill_key, min(as_text({{ label }})) AS label
    FROM {{ ref('names') }} GROUP BY skill_key
    {% else %}
    SELECT NULL::VARCHAR AS skill_key, NULL::VARCHAR AS label
    {% endif %}
),

distinct_labels AS (
    SELECT
        skill_key,
        if(n_alike > 1, label || ' [' || skill_key || ']', label) AS label
    FROM (SELECT *, count(*) OVER (PARTITION BY without_case(single_spaced(label))) AS n_alike FROM labels) AS counted
)

SELECT facts.*, coalesce(distinct_labels.label, facts.{{ key }}::VARCHAR) AS escoskill_level_3
FROM {{ ref('facts') }} AS facts
LEFT JOIN distinct_labels ON facts.{{ key }} = distinct_labels.skill_key
