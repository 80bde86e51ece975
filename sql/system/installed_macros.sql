-- The macros in this database's schema sqlcoder.
SELECT DISTINCT
    function_name,
    function_type = 'table_macro' AS is_table,
    coalesce(suffix(comment, {{ mark }}), FALSE) AS is_ours
FROM duckdb_functions()
WHERE database_name = current_database() AND schema_name = 'sqlcoder'
ORDER BY function_name
