-- Every table and view outside the system's schemas.
SELECT
    tables.oid::BIGINT AS oid,
    nspname AS schema,
    relname AS name,
    notes.description AS comment,
    relkind NOT IN ('r', 'p') AS is_view,
    relkind IN ('r', 'p', 'v') AND has_table_privilege(tables.oid, 'SELECT') AS can_be_locked,
    pg_has_role(relowner, 'USAGE') AS is_own
FROM pg_class AS tables
INNER JOIN pg_namespace AS schemas ON tables.relnamespace = schemas.oid
LEFT JOIN pg_description AS notes
    ON tables.oid = notes.objoid AND notes.classoid = 'pg_class'::REGCLASS AND notes.objsubid = 0
WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND nspname !~ '^(pg_|information_schema$)'
ORDER BY nspname, relname
