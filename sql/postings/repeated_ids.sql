-- The ids that are on several rows.
SELECT id
FROM {{ ref('posting_rows') }}
WHERE id IS NOT NULL
GROUP BY id
HAVING count(*) > 1
