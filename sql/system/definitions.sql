-- One value: the SQL of the user's views and macros, by their names in lower case.
SELECT map(list(name), list(definitions)) AS definitions
FROM (
    SELECT lower(name) AS name, list(coalesce(definition, '')) AS definitions
    FROM (
        SELECT view_name AS name, sql AS definition FROM duckdb_views()
        WHERE NOT internal
        UNION ALL
        SELECT function_name, macro_definition FROM duckdb_functions()
        WHERE NOT internal AND schema_name <> 'sqlcoder'
    ) AS objects
    GROUP BY ALL
) AS named
