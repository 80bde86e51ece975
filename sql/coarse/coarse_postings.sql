-- The postings to code that came with a coarser code.
SELECT * FROM {{ ref('to_code') }} AS to_code
SEMI JOIN (SELECT val FROM {{ ref('given_codes') }} WHERE coarse_code IS NOT NULL) AS given
    ON to_code.given_code = given.val
