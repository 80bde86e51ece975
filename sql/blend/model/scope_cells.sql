-- A scope is a set of labelled postings that speaks for a posting: its group, its parent, the postings that also lack
-- a group, or all. While weights are fitted, each held-out fold has scopes of its own, which lack that fold.
WITH seen AS (
    SELECT cells.*, folds.left_out
    FROM {{ ref('cells') }} AS cells
    INNER JOIN (SELECT unnest({{ left_out }}) AS left_out) AS folds ON cells.held_in <> folds.left_out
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
