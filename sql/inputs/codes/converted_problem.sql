-- A code or a group that a spreadsheet has turned into a number or a date, with a posting that has it.
WITH converted AS (
    SELECT field, spelling FROM {{ ref('key_spellings') }}
    WHERE
        field IN ('code', 'group') AND (looks_like_float(spelling) OR looks_like_date(spelling))
        AND NOT list_contains({{ names.missing }}::VARCHAR[], spelling)
)

SELECT
    converted_message(spelling, format(
        'column "{}" (posting {})', if(field = 'code', {{ names.target }}, {{ names.restrictor }}), coalesce(id, '')
    )) AS problem
FROM {{ ref('source') }}
INNER JOIN (SELECT * FROM converted ORDER BY field, spelling LIMIT 1) AS first_found
    ON spelling = if(field = 'code', code, group_code)
ORDER BY problem
LIMIT 1
