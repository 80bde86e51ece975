-- Our tables in the warehouse that hold a result for this target.
SELECT
    [database_name, schema_name, table_name] AS place,
    any_value(tables.comment) AS comment,
    arg_min(column_name, column_index) AS id
FROM duckdb_tables() AS tables
INNER JOIN duckdb_columns() AS named USING (database_name, schema_name, table_name)
WHERE database_name = current_database() AND starts_with(tables.comment, {{ mark }})
GROUP BY database_name, schema_name, table_name
HAVING bool_or(column_index = 2 AND lower(column_name) = lower({{ target }})) AND bool_or(column_name = 'input_hash')
ORDER BY place
