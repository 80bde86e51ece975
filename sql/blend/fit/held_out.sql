-- The postings on which weights are fitted. A quarter come again without their group, to fit that case too.
SELECT * FROM {{ ref('celled') }}
WHERE held_in >= 0
UNION ALL
SELECT * REPLACE (posting_id + 1073741824 AS posting_id, '' AS group_code, NULL AS parent_code)
FROM {{ ref('celled') }}
WHERE held_in >= 0 AND group_code IS NOT NULL AND draw // 1000 % 4 = 0
