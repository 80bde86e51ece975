-- The adverts that can be neighbours: in each scope the latest ones with skills, up to a cap that bounds the search.
-- Among those of one day, the larger draw is kept.
-- A saved model has each posting's skills in order, so that it does not depend on the order of the source's rows.
WITH members AS (
    SELECT scope_id, cells.cell_id, scopes.n_scope, if(scopes.level = 'group', {{ group_cap }}, {{ other_cap }}) AS cap
    FROM {{ ref('scope_cells') }} AS cells
    INNER JOIN {{ ref('read_scopes') }} AS scopes USING (scope_id)
    WHERE {{ group_cap }} > 0 AND cap > 0
),

pooled AS NOT MATERIALIZED (
    SELECT * FROM {{ ref('adverts') }} INNER JOIN members USING (cell_id)
    WHERE len(skill_ids) > 0
),

latest AS (
    SELECT scope_id, unnest(max((coalesce(first_seen, '-infinity'), draw, posting_id), cap))[3] AS posting_id
    FROM pooled
    WHERE n_scope > cap
    GROUP BY scope_id
)

SELECT scope_id, id, code_id, sector_code, if({{ is_saved }}, list_sort(skill_ids), skill_ids) AS skill_ids
FROM (
    SELECT scope_id, id, code_id, sector_code, skill_ids FROM pooled WHERE n_scope <= cap
    UNION ALL
    SELECT scope_id, id, code_id, sector_code, skill_ids FROM latest INNER JOIN {{ ref('adverts') }} USING (posting_id)
) AS kept
