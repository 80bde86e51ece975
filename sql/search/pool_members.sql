-- The pools' postings, numbered so that within a pool `member_id` follows the order of the ids.
SELECT
    row_number() OVER (ORDER BY pool_name, posting_id)::INTEGER AS member_id,
    len(skill_ids)::INTEGER AS n_skills,
    *
FROM {{ ref('pool') }}
