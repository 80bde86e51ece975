-- A row for each skill in a cell. There is none if the cells are not lists.
-- Most lists are quoted names without escapes, as in ["a", "b"], which are several times as quick to split as to parse.
WITH cells AS (
    SELECT
        id,
        skill,
        separator,
        if(separator = 'list' AND suffix(skill, '"]'), '"', chr(39)) AS mark,
        CASE
            WHEN separator = 'list' AND prefix(skill, '[' || mark) AND suffix(skill, mark || ']')
                THEN replace(replace(skill[3:-3], mark || ', ' || mark, chr(31)), mark || ',' || mark, chr(31))
        END AS parted
    FROM {{ ref('picked_skills') }} CROSS JOIN {{ ref('skill_separator') }}
)

SELECT
    id,
    unnest(CASE
        WHEN NOT (contains(parted, mark) OR contains(parted, chr(92))) THEN string_split(parted, chr(31))
        WHEN strlen(skill) < 10 AND unless_missing(trim(skill)) IS NULL THEN []
        WHEN separator = 'list' THEN list_items(trim(skill))
        ELSE string_split(skill, separator)
    END) AS skill
FROM cells
