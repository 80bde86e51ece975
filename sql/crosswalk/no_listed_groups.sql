-- Stands in for a list of groups when none is given.
SELECT NULL::VARCHAR AS group_code, NULL::VARCHAR AS parent_code
WHERE FALSE
