-- The tables of an attached model file, and whether reading one would run an expression.
SELECT table_name AS name, bool_or(column_default IS NOT NULL) AS runs_sql
FROM system.main.duckdb_columns()
WHERE database_name = 'model' AND schema_name = 'main'
GROUP BY table_name
ORDER BY name
