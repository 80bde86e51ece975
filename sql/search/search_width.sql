-- The length up to which queries are worth a bit count. The longer ones have few pairs between them.
SELECT coalesce(max(n_skills), 0) AS widest
FROM (
    SELECT len(skill_ids) AS n_skills, sum(sum(n_members)) OVER (ORDER BY len(skill_ids) DESC) AS n_pairs
    FROM {{ ref('chunk_queries') }}
    GROUP BY len(skill_ids)
) AS lengths
WHERE n_pairs * n_skills > {{ small_job }}
