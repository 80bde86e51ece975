-- The length up to which this chunk's queries are worth setting side by side. The longer ones are a small job.
SELECT coalesce(max(n_skills), 0) AS widest
FROM (
    SELECT n_skills, sum(n_skills * sum(n_members)) OVER (ORDER BY n_skills DESC) AS n_cells
    FROM {{ ref('chunk_queries') }}
    GROUP BY n_skills
) AS lengths
WHERE n_cells > {{ small_job }}
