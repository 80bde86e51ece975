-- The scopes that each posting asks. The near one is its group if that has a labelled posting, or else its parent, the
-- other postings without a group, or all. Only the scopes that lack the posting's fold are asked.
WITH scopes AS (SELECT * FROM {{ ref('blend_scopes') }} WHERE reach = 'near')

SELECT
    asking.* EXCLUDE (id, source_name, given_code, first_seen, last_seen, parent_code),
    coalesce(own.scope_id, parent.scope_id, ungrouped.scope_id, everyone.scope_id) AS near_id,
    coalesce(own.level, parent.level, ungrouped.level, everyone.level) AS near_level,
    if(own.scope_id IS NULL, coalesce(parent.wide_id, ungrouped.wide_id), own.wide_id) AS wide_id,
    {{ has_group }} AND own.scope_id IS NULL AND coalesce(asking.group_code, '') <> '' AS is_unseen,
    near_id AS pool_name
FROM {{ ref('asking') }} AS asking
INNER JOIN (SELECT * FROM scopes WHERE level = 'all') AS everyone ON asking.left_out = everyone.left_out
LEFT JOIN (SELECT * FROM scopes WHERE level = 'group') AS own
    ON asking.left_out = own.left_out AND asking.group_code = own.name
LEFT JOIN (SELECT * FROM scopes WHERE level = 'parent') AS parent
    ON asking.left_out = parent.left_out AND asking.parent_code = parent.name
LEFT JOIN (SELECT * FROM scopes WHERE level = 'ungrouped') AS ungrouped  -- two equalities make a hash join
    ON asking.left_out = ungrouped.left_out AND (asking.group_code IS NULL) = (ungrouped.name = '')
