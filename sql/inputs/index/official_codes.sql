-- The codes that an official crosswalk gives each group. A coarser code stands for the known codes under it, and a
-- finer one for the known code above it. Without a classification, any other stands for itself.
WITH pairs AS (
    SELECT DISTINCT group_code, code FROM {{ ref('source') }}
    WHERE unless_missing(group_code) IS NOT NULL AND unless_missing(code) IS NOT NULL
),

known AS (
    SELECT code, coalesce(listed.levels, shape_levels(code), [code]) AS levels
    FROM (
        SELECT code FROM {{ ref('labelled') }}
        UNION
        SELECT code FROM {{ ref('entries') }}
        {% if is_classified %}
        UNION
        SELECT code FROM {{ ref('full_codes') }} WHERE code = full_code
        {% endif %}
    ) AS codes
    LEFT JOIN {{ ref('classification') }} AS listed USING (code)
),

meanings AS (
    SELECT code, code AS target, 1 AS choice FROM known
    UNION ALL
    SELECT unnest(levels), code, 2 FROM known
    UNION ALL
    SELECT code, head, 3 + 1 / (1 + length(head))
    FROM (SELECT DISTINCT code, unnest(shape_levels(code)) AS head FROM pairs) AS heads
    WHERE head IN (SELECT known.code FROM known)
    UNION ALL
    SELECT code, code, 4 FROM pairs WHERE NOT {{ is_classified }}
)

SELECT DISTINCT pairs.group_code, chosen.target AS code
FROM pairs
INNER JOIN (SELECT * FROM meanings QUALIFY choice = min(choice) OVER (PARTITION BY code)) AS chosen
    ON pairs.code = chosen.code
