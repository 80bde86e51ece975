-- Each distinct code, group, parent and sector as it is spelled, with its rows.
SELECT
    CASE grouping(code, group_code, parent_code, sector_code)
        WHEN 7 THEN 'code' WHEN 11 THEN 'group' WHEN 13 THEN 'parent' ELSE 'sector'
    END AS field,
    coalesce(code, group_code, parent_code, sector_code) AS spelling,
    count(*) AS n
FROM {{ ref('source') }}
GROUP BY GROUPING SETS ((code), (group_code), (parent_code), (sector_code))
