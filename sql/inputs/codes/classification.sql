-- Each listed code's `levels`, from the top down to itself: as the classification states them, or else by its shape.
-- `is_group` says that it heads other listed codes. ESCO's occupations nest too, but each of them is a full code.
WITH RECURSIVE climbed AS (
    SELECT code, [code] AS levels, parent FROM {{ ref('listed_codes') }}
    WHERE parent IS NOT NULL OR code IN (SELECT children.parent FROM {{ ref('listed_codes') }} AS children)
    UNION ALL
    SELECT
        climbed.code,
        if(up.code IS NULL, coalesce(shape_levels(climbed.parent), [climbed.parent]), [up.code]) || climbed.levels,
        up.parent
    FROM climbed LEFT JOIN {{ ref('listed_codes') }} AS up ON climbed.parent = up.code
    WHERE climbed.parent IS NOT NULL AND NOT list_contains(climbed.levels, climbed.parent)
),

stated AS (
    SELECT code, filled_levels(stated_levels, shape_levels(code)) || [code] AS levels
    FROM {{ ref('listed_codes') }}
    WHERE list_count(stated_levels) > 0
),

placed AS (
    SELECT
        code,
        coalesce(
            list_slice(stated.levels, 1, list_position(stated.levels, code)), parented.levels, digits.levels
        ) AS own_levels,
        coalesce(own_levels, shape_levels(code)) AS all_levels,
        own_levels IS NOT NULL OR NOT regexp_full_match(code, '\d+') AS is_nested
    FROM {{ ref('listed_codes') }}
    LEFT JOIN stated USING (code)
    LEFT JOIN (SELECT * FROM climbed WHERE parent IS NULL) AS parented USING (code)
    LEFT JOIN {{ ref('digit_levels') }} AS digits USING (code)
),

heads AS (
    SELECT DISTINCT unnest(all_levels[:-2]) AS head FROM placed
    WHERE is_nested
)

SELECT
    code,
    all_levels AS levels,
    code_depth(code, all_levels) AS depth,
    head IS NOT NULL AND NOT is_esco_occupation(code) AS is_group
FROM placed LEFT JOIN heads ON placed.code = heads.head
