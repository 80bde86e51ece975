-- The warehouse's tables in any schema. Those of the usual schema come first.
SELECT schema_name AS schema, table_name AS name, comment FROM duckdb_tables()
WHERE database_name = current_database()
ORDER BY schema_name <> current_schema(), schema_name, table_name
