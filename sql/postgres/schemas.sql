-- The schemas, those of the search path first and in its order.
SELECT
    nspname AS name,
    array_position(current_schemas(FALSE), nspname) IS NOT NULL AS is_searched,
    has_schema_privilege(oid, 'CREATE') AND has_schema_privilege(oid, 'USAGE') AS is_writable,
    current_database() AS database,
    current_setting('transaction_read_only')::BOOLEAN AS is_read_only
FROM pg_namespace
WHERE nspname !~ '^(pg_|information_schema$)'
ORDER BY array_position(current_schemas(FALSE), nspname), nspname
