-- The levels of each code in some steps, from the classification or else from its shape. NULL if neither tells.
SELECT code, coalesce(listed.levels, shape_levels(code)) AS levels, listed.code IS NOT NULL AS is_listed
FROM (
    {% for source in sources %}
    SELECT DISTINCT code FROM {{ ref(source) }}
    WHERE code IS NOT NULL
    {% if not loop.last %}
    UNION
    {% endif %}
    {% endfor %}
) AS codes
LEFT JOIN {{ ref('classification') }} AS listed USING (code)
