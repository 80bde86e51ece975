-- The canonical table: one row for each posting. `posting_id` orders postings as their ids do, byte by byte.
-- Of an id's rows, a labelled one wins, then the latest, then the smaller values. Its date is the first seen.
WITH dated AS NOT MATERIALIZED (
    SELECT posting_rows.* EXCLUDE (date_text), dates.calendar_day AS first_seen, first_seen AS last_seen
    FROM {{ ref('posting_rows') }} AS posting_rows
    LEFT JOIN {{ ref('dates') }} AS dates ON posting_rows.date_text = dates.date_text
    WHERE posting_rows.id IS NOT NULL
),

merged AS (
    SELECT * FROM dated ANTI JOIN {{ ref('repeated_ids') }} USING (id)
    UNION ALL
    SELECT * REPLACE (
        min(first_seen) OVER (PARTITION BY id) AS first_seen, max(last_seen) OVER (PARTITION BY id) AS last_seen
    )
    FROM dated SEMI JOIN {{ ref('repeated_ids') }} USING (id)
    QUALIFY row_number() OVER (
        PARTITION BY id
        ORDER BY
            code IS NULL, dated.first_seen DESC NULLS LAST,
            group_code, code, nullif(sector_code, ''), parent_code, source_name,
            [
                {% for n in range(1, covariates + 1) %}covariate_{{ n }}, {% endfor %}
                {% for n in range(1, texts + 1) %}text_{{ n }}, {% endfor %}''
            ]
    ) = 1
),

numbered AS (
    SELECT row_number() OVER (ORDER BY id)::INTEGER AS posting_id, * FROM merged
)

SELECT
    numbered.*,
    coalesce(skill_sets.skill_ids, []) AS skill_ids
FROM numbered
LEFT JOIN {{ ref('skill_sets') }} AS skill_sets ON numbered.id = skill_sets.id
