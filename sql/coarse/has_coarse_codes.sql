-- Whether some posting came with a coarser code.
SELECT count(*) > 0 AS has_coarse_codes FROM {{ ref('given_codes') }}
WHERE coarse_code IS NOT NULL AND n > 0
