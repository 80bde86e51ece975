-- The codes that each group's labelled postings carry, and how often. Pairs under `min_n` are left out.
SELECT group_code, code, count(*) AS n
FROM {{ ref('labelled') }}
WHERE group_code IS NOT NULL
GROUP BY group_code, code
HAVING count(*) >= {{ min_n }}
