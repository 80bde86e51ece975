-- The tables that have one of these names, in any schema.
SELECT [database_name, schema_name, table_name] AS place FROM duckdb_tables()
WHERE list_contains({{ names }}, lower(table_name))
