-- The full codes that each posting with a coarser code may get.
SELECT coarse.posting_id, descendants.code
FROM {{ ref('coarse_postings') }} AS coarse
INNER JOIN (SELECT DISTINCT val, coarse_code FROM {{ ref('given_codes') }}) AS given ON coarse.given_code = given.val
INNER JOIN {{ ref('descendants') }} AS descendants ON given.coarse_code = descendants.coarse_code
