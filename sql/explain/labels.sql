-- The names that the data has for groups and codes. Those that are listed come first.
SELECT 'group' AS kind, group_code AS code, min(group_label) AS label FROM {{ ref('source') }} GROUP BY ALL
UNION ALL
SELECT 'code', code, coalesce(min(listed.label), min(own.label))
FROM (SELECT DISTINCT code, label FROM {{ ref('source') }}) AS own FULL JOIN {{ ref('listed') }} AS listed USING (code)
GROUP BY ALL
