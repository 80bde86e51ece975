-- The imputed postings by group.
SELECT group_code, count(*) AS n FROM {{ ref('to_code') }} GROUP BY group_code
