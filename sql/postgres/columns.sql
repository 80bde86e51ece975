-- A table's columns that may be read, with their types. A domain counts as the type that it is made from.
SELECT
    attname AS name,
    CASE
        WHEN typtype = 'd' THEN format_type(typbasetype, typtypmod) ELSE format_type(atttypid, atttypmod)
    END AS type
FROM pg_attribute INNER JOIN pg_type ON atttypid = pg_type.oid
WHERE attrelid = {{ oid }} AND attnum > 0 AND NOT attisdropped AND has_column_privilege(attrelid, attnum, 'SELECT')
ORDER BY attnum
