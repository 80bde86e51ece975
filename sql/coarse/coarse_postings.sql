-- The postings to code that came with a coarser code.
SELECT to_code.*, given.coarse_code
FROM {{ ref('to_code') }} AS to_code
INNER JOIN (SELECT DISTINCT val, coarse_code FROM {{ ref('given_codes') }} WHERE coarse_code IS NOT NULL) AS given
    ON to_code.given_code = given.val
