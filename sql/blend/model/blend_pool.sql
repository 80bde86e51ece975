-- The postings that can be neighbours: in each scope the latest ones with skills, up to a cap that bounds the search.
-- A saved model has each posting's skills in order, so that it does not depend on the order of the source's rows.
WITH members AS (
    SELECT scope_id, cells.cell_id, scopes.n_scope, if(scopes.level = 'group', {{ group_cap }}, {{ other_cap }}) AS cap
    FROM {{ ref('scope_cells') }} AS cells
    INNER JOIN {{ ref('blend_scopes') }} AS scopes USING (scope_id)
    SEMI JOIN {{ ref('wanted_scopes') }} USING (scope_id)
    WHERE {{ group_cap }} > 0
),

placed AS NOT MATERIALIZED (
    SELECT * FROM {{ ref('celled') }} INNER JOIN members USING (cell_id)
    WHERE len(skill_ids) > 0
),

latest AS (
    SELECT scope_id, posting_id FROM placed
    WHERE n_scope > cap
    QUALIFY row_number() OVER (PARTITION BY scope_id ORDER BY first_seen DESC NULLS LAST, draw ASC) <= cap
)

SELECT scope_id, id, code_id, sector_code, if({{ is_saved }}, list_sort(skill_ids), skill_ids) AS skill_ids
FROM (
    SELECT scope_id, id, code_id, sector_code, skill_ids FROM placed WHERE n_scope <= cap
    UNION ALL
    SELECT scope_id, id, code_id, sector_code, skill_ids FROM latest INNER JOIN {{ ref('celled') }} USING (posting_id)
) AS pooled
