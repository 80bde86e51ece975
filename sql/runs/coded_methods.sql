-- How each posting got its code.
SELECT method, confidence FROM {{ ref('given_rows') }}
UNION ALL
SELECT method, confidence FROM {{ ref('imputed_rows') }}
