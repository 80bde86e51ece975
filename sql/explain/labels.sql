-- The names that the data has for groups and codes.
SELECT 'group' AS kind, group_code AS code, min(group_label) AS label FROM {{ ref('source') }} GROUP BY ALL
UNION ALL
SELECT 'code', code, min(label) FROM {{ ref('source') }} GROUP BY ALL
