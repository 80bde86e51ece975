-- Each group's labelled postings by code, and those to code by the value that they came with.
SELECT group_code, code, NULL::VARCHAR AS given_code, count(*) AS n FROM {{ ref('labelled') }} GROUP BY group_code, code
UNION ALL
SELECT group_code, NULL, given_code, count(*) FROM {{ ref('to_code') }} GROUP BY group_code, given_code
