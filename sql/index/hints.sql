-- What a posting's title, its group's name and the official crosswalk say for each code, as odds against the unlisted.
WITH asked AS (SELECT * FROM {{ ref('asked') }} WHERE {{ in_part('posting_id') }}),

said AS NOT MATERIALIZED (
    SELECT text, code_id, odds FROM {{ ref('texts') }} INNER JOIN {{ ref('text_odds') }} USING (text_id)
)

SELECT posting_id, code_id, odds AS by_title, 0e0 AS by_name, 0e0 AS by_official
FROM asked INNER JOIN said ON title = text
UNION ALL
SELECT posting_id, code_id, 0, odds, 0 FROM asked INNER JOIN said ON name = text
UNION ALL
SELECT posting_id, code_id, 0, 0, odds FROM asked INNER JOIN {{ ref('index_official') }} ON official_group = group_code
