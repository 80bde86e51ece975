-- The postings on which weights are fitted. A quarter come again without their group, to fit that case too.
SELECT *, held_in AS left_out FROM {{ ref('celled') }}
WHERE held_in >= 0
UNION ALL
SELECT * REPLACE (posting_id + 1073741824 AS posting_id, '' AS group_code, NULL AS parent_code), held_in
FROM {{ ref('celled') }}
WHERE held_in >= 0 AND group_code IS NOT NULL AND draw // 1000 % 4 = 0
