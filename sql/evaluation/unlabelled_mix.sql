-- The postings that are really being coded, by group, source and number of skills.
SELECT group_code, source_name, length_band(len(skill_ids)) AS band, count(*) AS n
FROM {{ ref('to_code') }}
GROUP BY ALL
