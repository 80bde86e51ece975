-- How many tables, views, sequences and types are in this database's schema sqlcoder.
SELECT count(*) AS n
FROM (
    SELECT database_name, schema_name FROM duckdb_tables()
    UNION ALL
    SELECT database_name, schema_name FROM duckdb_views()
    UNION ALL
    SELECT database_name, schema_name FROM duckdb_sequences()
    UNION ALL
    SELECT database_name, schema_name FROM duckdb_types() WHERE NOT internal
) AS objects
WHERE database_name = current_database() AND schema_name = 'sqlcoder'
