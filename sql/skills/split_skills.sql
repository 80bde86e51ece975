-- A row for each skill in a cell. There is none if the cells are not lists.
SELECT
    id,
    unnest(CASE
        WHEN unless_missing(trim(skill)) IS NULL THEN []
        WHEN separator = 'list' THEN list_items(trim(skill))
        ELSE string_split(skill, separator)
    END) AS skill
FROM {{ ref('picked_skills') }} CROSS JOIN {{ ref('skill_separator') }}
