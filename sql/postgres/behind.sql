-- A table or view with all that it reads: the tables behind views, and partitions.
WITH RECURSIVE links AS (
    SELECT rules.ev_class AS reader, needs.refobjid AS source
    FROM pg_rewrite AS rules
    INNER JOIN pg_depend AS needs
        ON
            rules.oid = needs.objid AND needs.classid = 'pg_rewrite'::REGCLASS
            AND needs.refclassid = 'pg_class'::REGCLASS
    UNION ALL
    SELECT inhparent, inhrelid FROM pg_inherits
),

reached AS (
    SELECT {{ oid }}::OID AS oid
    UNION
    SELECT links.source FROM links INNER JOIN reached ON links.reader = reached.oid
)

SELECT oid::BIGINT AS oid FROM reached
