-- Each reviewer's decision on the postings where those differ, the one that counts first. Copies are left out.
WITH own AS (SELECT * FROM {{ ref('standing') }} WHERE copy_of IS NULL)

SELECT
    own.id AS {{ id | identifier }},
    own.reviewer,
    own.decision,
    own.decision = decided.decision AS counts
FROM own INNER JOIN {{ ref('in_force') }} AS decided ON own.id = decided.id
QUALIFY min(own.decision) OVER (PARTITION BY own.id) <> max(own.decision) OVER (PARTITION BY own.id)
ORDER BY own.id ASC, own.load_number DESC, own.reviewer ASC
