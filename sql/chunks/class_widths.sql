-- The widths that are worth a statement, by the (skill, member) cells of this chunk's queries. The queries beyond the
-- last one are a small job. Widths between the main ones save a fifth, which must repay their planning.
WITH classes AS (
    SELECT width, lag(width, 1, 0) OVER (ORDER BY width) AS narrower
    FROM (SELECT unnest({{ widths }}) AS width) AS listed
),

lengths AS (
    SELECT n_skills, n_skills * sum(n_members) AS n_cells FROM {{ ref('askers') }} GROUP BY n_skills
),

needed AS (
    SELECT width, sum(n_cells) FILTER (n_skills <= width) AS own_cells
    FROM classes INNER JOIN lengths ON classes.narrower < lengths.n_skills
    GROUP BY width
    HAVING sum(n_cells) > {{ small_job }}
)

SELECT coalesce(list(width ORDER BY width), []) AS widths
FROM needed
WHERE
    list_contains({{ main_widths }}, width) OR own_cells > 75 * {{ small_job }}
    OR width = (SELECT max(widest.width) FROM needed AS widest)
