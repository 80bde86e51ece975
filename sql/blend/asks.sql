-- The scopes that each posting asks. The near one is its group if that has a labelled posting, or else its parent, the
-- other postings without a group, or all. The wide one is all postings, unless the near one is that or a large group.
-- Only the scopes that lack the fold `left_out` are asked.
WITH scopes AS (SELECT * FROM {{ ref('blend_scopes') }}),

asking AS (
    SELECT COLUMNS(lambda name: name <> 'source_name'), {{ left_out }} AS left_out FROM {{ ref('asking') }}
)

SELECT
    asking.*,
    coalesce(own.scope_id, parent.scope_id, ungrouped.scope_id, everyone.scope_id) AS near_id,
    coalesce(own.level, parent.level, ungrouped.level, everyone.level) AS near_level,
    if(own.n_scope > {{ bounds.large_group }}, NULL, nullif(everyone.scope_id, near_id)) AS wide_id,
    {{ has_group }} AND own.scope_id IS NULL AND coalesce(asking.group_code, '') <> '' AS is_unseen
FROM asking
INNER JOIN (SELECT * FROM scopes WHERE level = 'all') AS everyone ON asking.left_out = everyone.left_out
LEFT JOIN (SELECT * FROM scopes WHERE level = 'group') AS own
    ON asking.left_out = own.left_out AND asking.group_code = own.name
LEFT JOIN (SELECT * FROM scopes WHERE level = 'parent') AS parent
    ON asking.left_out = parent.left_out AND asking.parent_code = parent.name
LEFT JOIN (SELECT * FROM scopes WHERE level = 'ungrouped') AS ungrouped
    ON asking.left_out = ungrouped.left_out AND (asking.group_code IS NULL) = (ungrouped.name = '')
