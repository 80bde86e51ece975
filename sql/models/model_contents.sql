-- The tables of an attached model file, and anything in it that would run SQL when read.
SELECT table_name AS name, bool_or(column_default IS NOT NULL) AS runs_sql
FROM system.main.duckdb_columns()
WHERE database_name = 'model' AND schema_name = 'main'
GROUP BY table_name
UNION ALL
SELECT view_name, TRUE FROM system.main.duckdb_views() WHERE database_name = 'model' AND NOT internal
ORDER BY name
