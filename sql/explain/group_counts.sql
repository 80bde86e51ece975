-- How many labelled postings of the posting's group have each code.
SELECT code, count(*) AS n_labelled
FROM {{ ref('labelled') }} SEMI JOIN {{ ref('to_code') }} USING (group_code)
GROUP BY code
