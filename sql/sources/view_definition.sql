-- The SQL that defines a view.
SELECT sql FROM duckdb_views()
WHERE [database_name, schema_name, view_name] = {{ place }}
