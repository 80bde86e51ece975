-- The size of each pool, which is known from here on by its first member. `n_cells` bounds its bitmaps.
SELECT
    pool_name,
    min(member_id) AS pool_id,
    max(member_id) AS last_member,
    count(*) AS n_members,
    n_members // 63 + least(n_members, max(n_skills)) AS n_words,
    sum(n_skills)::BIGINT AS n_skill_rows,
    n_words * least(n_skill_rows, (SELECT count(*) FROM {{ ref('skill_names') }})) AS n_cells
FROM {{ ref('pool_members') }}
GROUP BY pool_name
