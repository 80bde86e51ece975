-- A table by name, with empty stand-ins for the optional columns that it may lack.
SELECT * FROM query_table({{ name }})
UNION ALL BY NAME
SELECT NULL AS idsector, NULL AS grab_date, NULL AS sqlcoder_none
WHERE FALSE
