-- Each spelling's skill. A model of format 1 may hold "SQL" and "sql" as two, and then each spelling keeps its own.
SELECT
    spellings.spelling,
    arg_min(names.skill_id, (names.skill <> trim(spellings.spelling), names.skill_id)) AS skill_id
FROM {{ ref('skill_spellings') }} AS spellings
INNER JOIN {{ ref('skill_names') }} AS names ON spellings.skill_key = without_case(single_spaced(names.skill))
GROUP BY spellings.spelling
