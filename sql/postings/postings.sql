-- The canonical table: the source's rows with their dates and skills. `posting_id` orders postings as their ids do,
-- byte by byte. Where rows repeat an id or have none, merged_postings takes its place.
-- `given_code` is the source's value where that is not the posting's code: a placeholder, or a coarse or invalid code.
WITH floats AS (
    SELECT
        coalesce(list(spelling) FILTER (field = 'group'), []) AS float_groups,
        coalesce(list(spelling) FILTER (field = 'sector'), []) AS float_sectors,
        coalesce(list(spelling) FILTER (field = 'parent'), []) AS float_parents
    FROM {{ ref('key_spellings') }}
    WHERE spelling <> val
),

numbered AS (
    SELECT
        dense_rank() OVER (ORDER BY posting_rows.id)::INTEGER AS posting_id,
        posting_rows.* EXCLUDE (date_text) REPLACE (
            without_decimal(posting_rows.group_code, floats.float_groups) AS group_code,
            if(changed.spelling IS NULL, posting_rows.code, changed.code) AS code,
            without_decimal(posting_rows.sector_code, floats.float_sectors) AS sector_code,
            without_decimal(posting_rows.parent_code, floats.float_parents) AS parent_code
        ),
        if(changed.reason IS NULL, NULL, changed.val) AS given_code,
        dates.calendar_day AS first_seen
    FROM {{ ref('posting_rows') }} AS posting_rows
    CROSS JOIN floats
    LEFT JOIN (SELECT * FROM {{ ref('given_codes') }} WHERE n > 0 AND spelling IS DISTINCT FROM code) AS changed
        ON posting_rows.code = changed.spelling
    LEFT JOIN {{ ref('dates') }} AS dates ON posting_rows.date_text = dates.date_text
)

SELECT numbered.*, numbered.first_seen AS last_seen, coalesce(skill_sets.skill_ids, []) AS skill_ids
FROM numbered
LEFT JOIN {{ ref('skill_sets') }} AS skill_sets ON numbered.id = skill_sets.id
