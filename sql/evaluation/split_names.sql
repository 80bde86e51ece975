-- The splits' names.
SELECT DISTINCT split FROM {{ ref('test_rows') }}
ORDER BY split
LIMIT {{ most }}
