-- The files of the databases that the connection has attached.
SELECT path FROM duckdb_databases()
WHERE path IS NOT NULL
