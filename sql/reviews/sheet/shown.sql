-- The postings of a sheet, with their skills and the names of their group and sector.
WITH picked AS MATERIALIZED (
    SELECT * FROM {{ ref('chosen') }} AS chosen  -- noqa: AM04
    INNER JOIN (SELECT * EXCLUDE (code) FROM {{ ref('postings') }}) AS postings USING (posting_id)
),

skills AS (
    SELECT posting_id, string_agg(skill, '; ' ORDER BY lower(skill), skill) AS skills
    FROM (SELECT posting_id, unnest(skill_ids) AS skill_id FROM picked) AS listed
    INNER JOIN {{ ref('skill_names') }} USING (skill_id)
    GROUP BY posting_id
),

names AS (
    SELECT
        group_code,
        sector_code,
        min(group_label) AS group_label,
        min(sector_label) AS sector_label
    FROM (SELECT * FROM {{ ref('named') }} SEMI JOIN picked USING (id)) AS own
    GROUP BY GROUPING SETS ((group_code), (sector_code))
)

SELECT
    picked.*,
    skills.skills,
    of_group.group_label,
    of_sector.sector_label,
    concat({% for n in range(1, texts + 1) %}text_{{ n }}, {% endfor %}skills.skills) = '' AS has_nothing
FROM picked
LEFT JOIN skills ON picked.posting_id = skills.posting_id
LEFT JOIN names AS of_group ON picked.group_code = of_group.group_code
LEFT JOIN names AS of_sector ON picked.sector_code = of_sector.sector_code
