-- How many tables, views and macros of the current database lack one of our comments.
SELECT count(*) AS n
FROM (
    SELECT database_name, comment FROM system.main.duckdb_tables()
    UNION ALL
    SELECT database_name, comment FROM system.main.duckdb_views() WHERE NOT internal
    UNION ALL
    SELECT database_name, comment FROM system.main.duckdb_functions() WHERE NOT internal AND schema_name <> 'sqlcoder'
) AS objects
WHERE database_name = current_database() AND NOT coalesce(list_contains({{ comments }}, comment), FALSE)
