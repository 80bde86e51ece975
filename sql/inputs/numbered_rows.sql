-- The source's rows with their dates and skills. `posting_id` orders postings as their ids do, byte by byte.
WITH numbered AS (
    SELECT
        dense_rank() OVER (ORDER BY posting_rows.id)::INTEGER AS posting_id,
        posting_rows.* EXCLUDE (date_text),
        NULL::VARCHAR AS given_code,
        dates.calendar_day AS first_seen
    FROM {{ ref('posting_rows') }} AS posting_rows
    LEFT JOIN {{ ref('dates') }} AS dates ON posting_rows.date_text = dates.date_text
)

SELECT numbered.*, numbered.first_seen AS last_seen, coalesce(skill_sets.skill_ids, []) AS skill_ids
FROM numbered
LEFT JOIN {{ ref('skill_sets') }} AS skill_sets ON numbered.id = skill_sets.id
