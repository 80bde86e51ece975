-- The table or view that a name means, with the nearest first.
WITH entries AS (
    SELECT database_name, schema_name, table_name, comment, FALSE AS is_view FROM duckdb_tables()
    UNION ALL
    SELECT database_name, schema_name, view_name, comment, TRUE FROM duckdb_views() WHERE NOT internal
)

SELECT
    [database_name, schema_name, table_name] AS place,
    comment,
    is_view
FROM entries
WHERE
    (
        lower(table_name) IN (lower({{ whole }}), if(len({{ parts }}) = 1, lower({{ parts[0] }}), NULL))
        AND (database_name = 'temp' OR in_search_path(database_name, schema_name))
    )
    OR list_transform({{ parts }}, lambda part: lower(part)) IN (
        [lower(database_name), lower(schema_name), lower(table_name)],
        if(database_name = current_database(), [lower(schema_name), lower(table_name)], NULL),
        if(schema_name = 'main', [lower(database_name), lower(table_name)], NULL)
    )
ORDER BY database_name <> 'temp', database_name <> current_database(), schema_name <> current_schema(), place
