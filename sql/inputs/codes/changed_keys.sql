-- The spellings in the postings that mean something else, or nothing.
SELECT 'code' AS field, spelling, code AS meant, if(reason IS NULL, NULL, val) AS given_code
FROM {{ ref('given_codes') }}
WHERE n > 0 AND spelling IS DISTINCT FROM code
UNION ALL
SELECT field, spelling, val, NULL FROM {{ ref('key_spellings') }}
WHERE field <> 'code' AND spelling <> val
