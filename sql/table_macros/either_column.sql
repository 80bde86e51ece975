-- A table with a struct of the columns that have these two names. The cast leaves NULL for one that it lacks.
SELECT
    *,
    sqlcoder_found::STRUCT({{ names[0] | identifier }} VARCHAR, {{ names[1] | identifier }} VARCHAR) AS sqlcoder_either
FROM (
    SELECT
        *,
        struct_pack(*COLUMNS(lambda sqlcoder_column: list_contains({{ names }}, lower(sqlcoder_column))))
            AS sqlcoder_found
    FROM {{ ref('source') }}
) AS packed
