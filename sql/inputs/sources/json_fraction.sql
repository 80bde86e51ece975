-- A number with a fraction, in a JSON field of ids or codes that also has strings.
SELECT converted_message(min(val::VARCHAR), {{ label }}) AS problem
FROM (SELECT {{ name | identifier }} AS val FROM {{ ref('source') }}) AS mixed
WHERE json_type(val) = 'DOUBLE' AND NOT suffix(val::VARCHAR, '.0')
HAVING count(*) > 0
