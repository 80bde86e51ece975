-- The tables, views, sequences and types in this database's schema sqlcoder, and whether each came with an installed
-- model.
SELECT name, kind, comment IS NOT DISTINCT FROM {{ mark }} AS is_ours
FROM (
    SELECT database_name, schema_name, table_name AS name, 'TABLE' AS kind, comment FROM duckdb_tables()
    UNION ALL
    SELECT database_name, schema_name, view_name, 'VIEW', comment FROM duckdb_views()
    UNION ALL
    SELECT database_name, schema_name, sequence_name, 'SEQUENCE', NULL FROM duckdb_sequences()
    UNION ALL
    SELECT database_name, schema_name, type_name, 'TYPE', NULL FROM duckdb_types() WHERE NOT internal
) AS objects
WHERE database_name = current_database() AND schema_name = 'sqlcoder'
ORDER BY name, kind
