-- One row: what was read, dropped and merged.
WITH kept AS (
    SELECT
        count(*) AS n_postings,
        count(code) AS n_labelled,
        count(first_seen) AS n_dated,
        count(*) FILTER (len(skill_ids) = 0) AS postings_without_skills,
        coalesce(sum(len(skill_ids)), 0)::BIGINT AS n_skill_rows
    FROM {{ ref('merged') }}
),

skill_rows AS (
    SELECT
        coalesce(sum(n_rows - len(skill_ids)), 0)::BIGINT AS repeated_skill_rows,
        coalesce(sum(len(skill_ids)), 0)::BIGINT AS distinct_skill_rows
    FROM {{ ref('skill_sets') }}
)

SELECT
    *,
    n_rows - n_postings AS merged_rows,
    distinct_skill_rows - n_skill_rows AS skill_rows_of_unknown_ids
FROM {{ ref('row_counts') }} CROSS JOIN kept CROSS JOIN skill_rows
