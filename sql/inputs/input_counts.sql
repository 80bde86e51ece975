-- One row: what was read, dropped and merged, with the first of some ids for messages.
WITH kept AS (
    SELECT
        count(*) AS n_postings,
        count(code) AS n_labelled,
        count(first_seen) AS n_dated,
        count(*) FILTER (len(skill_ids) = 0) AS postings_without_skills,
        coalesce(sum(len(skill_ids)), 0)::BIGINT AS n_skill_rows,
        count(group_code) AS n_grouped,
        count(parent_code) AS n_with_parent,
        min(id) AS first_id,
        min(id) FILTER (looks_like_float(id)) AS first_converted_id
    FROM {{ ref('merged') }}
),

skill_rows AS (
    SELECT
        coalesce(sum(n_rows - len(skill_ids)), 0)::BIGINT AS repeated_skill_rows,
        coalesce(sum(len(skill_ids)), 0)::BIGINT AS distinct_skill_rows,
        min(id) AS first_id_of_skills
    FROM {{ ref('skill_sets') }}
)

SELECT
    *,
    n_rows - n_postings AS merged_rows,
    distinct_skill_rows - n_skill_rows AS skill_rows_of_unknown_ids
FROM {{ ref('row_counts') }} CROSS JOIN kept CROSS JOIN skill_rows
