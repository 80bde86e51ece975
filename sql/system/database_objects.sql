-- All that a database holds, except the schema main and the macros that `install` puts into its own.
SELECT [database_name, schema_name, name] AS place, comment
FROM (
    SELECT database_name, schema_name, table_name AS name, comment FROM system.main.duckdb_tables()
    UNION ALL
    SELECT database_name, schema_name, view_name, NULL FROM system.main.duckdb_views() WHERE NOT internal
    UNION ALL
    SELECT database_name, schema_name, function_name, NULL FROM system.main.duckdb_functions()
    WHERE NOT internal AND NOT coalesce(suffix(comment, '(Installed by sqlcoder.)'), FALSE)
    UNION ALL
    SELECT database_name, schema_name, sequence_name, NULL FROM system.main.duckdb_sequences()
    UNION ALL
    SELECT database_name, schema_name, type_name, NULL FROM system.main.duckdb_types() WHERE NOT internal
    UNION ALL
    SELECT database_name, schema_name, index_name, NULL FROM system.main.duckdb_indexes()
    UNION ALL
    SELECT database_name, schema_name, '', NULL FROM system.main.duckdb_schemas()
    WHERE schema_name NOT IN ('main', 'sqlcoder', 'information_schema', 'pg_catalog')
    UNION ALL
    SELECT database_name, schema_name, table_name || '.' || column_name, NULL FROM system.main.duckdb_columns()
    WHERE comment IS NOT NULL
) AS objects
WHERE database_name = coalesce({{ database }}, current_database())
