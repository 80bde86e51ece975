-- The warehouse's table of this name that has these columns, in any schema. The usual schema comes first.
SELECT [database_name, schema_name, table_name] AS place
FROM duckdb_columns()
WHERE database_name = current_database() AND lower(table_name) = {{ name }}
GROUP BY database_name, schema_name, table_name
HAVING list_has_all(list(column_name), {{ columns }})
ORDER BY schema_name <> current_schema(), place
