-- Why the official crosswalk cannot be used. No row means that it can.
WITH used AS (SELECT DISTINCT unnest([group_code, parent_code]) AS name FROM {{ ref('postings') }})

SELECT
    if(
        count(*) = 0, '--official has no row with a group and a code of the classification.',
        format('--official has none of the postings'' groups. Its own are like "{}".', min(group_code))
    ) AS problem
FROM {{ ref('official_codes') }}
HAVING count(*) FILTER (group_code IN (SELECT used.name FROM used)) = 0
