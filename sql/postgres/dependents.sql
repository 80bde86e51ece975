-- The views that read a table's columns, and the tables whose foreign keys refer to it.
SELECT rules.ev_class::REGCLASS::TEXT AS dependent, attname AS column_name
FROM pg_depend AS needs
INNER JOIN pg_rewrite AS rules ON needs.objid = rules.oid AND needs.classid = 'pg_rewrite'::REGCLASS
INNER JOIN pg_attribute ON needs.refobjid = attrelid AND needs.refobjsubid = attnum
WHERE needs.refobjid = {{ oid }} AND needs.refclassid = 'pg_class'::REGCLASS
UNION
SELECT conrelid::REGCLASS::TEXT, NULL FROM pg_constraint
WHERE confrelid = {{ oid }}
ORDER BY 1, 2
