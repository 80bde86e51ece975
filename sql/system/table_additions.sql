-- A table's indexes, each with its keys in brackets, and the comments on its columns.
SELECT index_name AS name, regexp_extract(sql, '(?s)^(?:"[^"]*"|[^"(])*(\(.*\))', 1) AS keys, is_unique, NULL AS comment
FROM duckdb_indexes()
WHERE [database_name, schema_name, table_name] = {{ place }}
UNION ALL
SELECT column_name, NULL, NULL, comment FROM duckdb_columns()
WHERE [database_name, schema_name, table_name] = {{ place }} AND comment IS NOT NULL
