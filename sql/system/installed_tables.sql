-- The tables and views in this database's schema sqlcoder, and whether they came with an installed model.
SELECT name, is_view, comment IS NOT DISTINCT FROM {{ mark }} AS is_ours
FROM (
    SELECT database_name, schema_name, table_name AS name, FALSE AS is_view, comment FROM duckdb_tables()
    UNION ALL
    SELECT database_name, schema_name, view_name, TRUE, comment FROM duckdb_views()
) AS objects
WHERE database_name = current_database() AND schema_name = 'sqlcoder'
ORDER BY name
