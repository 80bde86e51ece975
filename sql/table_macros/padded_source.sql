-- A table by name, with empty stand-ins for the optional columns that it may lack.
SELECT * FROM query_table({{ name }})
UNION ALL BY NAME
SELECT {% for column in padded %}NULL AS {{ column | identifier }}, {% endfor %}NULL AS sqlcoder_none
WHERE FALSE
