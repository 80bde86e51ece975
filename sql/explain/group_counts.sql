-- How many labelled postings of the posting's group, or `of_all` groups, have each code.
SELECT code, count(*) AS n_labelled
FROM {{ ref('labelled') }}
WHERE {{ of_all }} OR group_code IN (SELECT posting.group_code FROM {{ ref('to_code') }} AS posting)
GROUP BY code
