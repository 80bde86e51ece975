-- The full codes that each of those postings may get.
SELECT posting_id, coarse.group_code, descendants.code
FROM {{ ref('coarse_postings') }} AS coarse
INNER JOIN {{ ref('descendants') }} AS descendants USING (coarse_code)
