-- How many views an attached model file has. Even listing their columns could run them.
SELECT count(*) AS n FROM system.main.duckdb_views()
WHERE database_name = 'model' AND NOT internal
