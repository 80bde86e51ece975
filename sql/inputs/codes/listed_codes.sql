-- The classification's codes, with what it states of their levels: a parent, or a column for each level.
SELECT
    code,
    min(nullif(unless_missing(parent), code)) AS parent,
    [{% for n in range(1, n_levels + 1) %}min(unless_missing(level_{{ n }})), {% endfor %}]::VARCHAR[] AS stated_levels
FROM {{ ref('picked_classification') }}
WHERE unless_missing(code) IS NOT NULL
GROUP BY code
