-- The schemas, those of the search path first and in its order.
SELECT
    nspname AS name,
    array_position(current_schemas(FALSE), nspname) IS NOT NULL AS is_searched,
    has_schema_privilege(oid, 'CREATE') AND has_schema_privilege(oid, 'USAGE') AS is_writable,
    current_database() AS database
FROM pg_namespace
WHERE nspname !~ '^(pg_|information_schema$)'
ORDER BY array_position(current_schemas(FALSE), nspname), nspname
