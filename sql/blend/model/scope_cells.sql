-- A scope is a set of adverts that speaks for a posting: its group, its parent, the adverts that also lack a group, or
-- all. Each fold that is `left_out` has scopes of its own, which lack that fold. The model's scopes leave out fold 0.
WITH seen AS (
    SELECT cells.*, folds.left_out::INTEGER AS left_out
    FROM {{ ref('cells') }} AS cells
    INNER JOIN range({{ n_held }} + 1) AS folds (left_out) ON cells.held_in IS DISTINCT FROM folds.left_out
),

members AS (
    SELECT *, 'group' AS level, group_code AS name FROM seen WHERE group_code IS NOT NULL
    UNION ALL
    SELECT *, 'parent', parent_code FROM seen WHERE parent_code IS NOT NULL
    UNION ALL
    SELECT *, 'ungrouped', '' FROM seen
    WHERE group_code IS NULL AND (
            SELECT sum(n) FILTER (group_code IS NULL) >= 200 AND count(group_code) > 0 FROM {{ ref('cells') }}
        )
    UNION ALL
    SELECT *, 'all', '' FROM seen
)

SELECT
    dense_rank() OVER (ORDER BY left_out, level, name)::INTEGER AS scope_id,
    left_out,
    level,
    name,
    cell_id,
    code_id,
    n
FROM members
