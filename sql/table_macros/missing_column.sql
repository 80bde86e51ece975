-- Whether a table lacks a column. If it does, the struct of that column and the stand-in has one field, and no comma.
-- DESCRIBE would be plainer, but in DuckDB 1.5 it does not see a macro's parameters.
SELECT concat('the model reads a column "', {{ wanted }}, '", which ', {{ name }}, ' does not have.') AS problem
FROM (
    SELECT
        struct_pack(*COLUMNS(
            lambda sqlcoder_column: list_contains([lower({{ wanted }}), 'sqlcoder_none'], lower(trim(sqlcoder_column)))
        )) AS found
    FROM range(1)
    LEFT JOIN (SELECT * FROM {{ ref('source') }} WHERE FALSE) AS no_row ON FALSE
) AS packed
WHERE NOT contains(typeof(found), ',')
