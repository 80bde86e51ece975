-- The labelled postings, with what the metrics need to know of them.
SELECT
    posting_id,
    id,
    code AS truth,
    group_code,
    source_name,
    first_seen,
    last_seen,
    len(skill_ids) AS n_skills,
    copy_key,
    is_short
FROM {{ ref('keyed') }}
