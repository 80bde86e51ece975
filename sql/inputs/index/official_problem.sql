-- Why the official crosswalk cannot be used. No row means that it can.
SELECT
    if(
        count(*) = 0, '--official has no row with a group and a code of the classification.',
        format('--official has none of the postings'' groups. Its own are like "{}".', min(group_code))
    ) AS problem
FROM {{ ref('official_codes') }}
HAVING count(*) FILTER (
    group_code IN (SELECT unnest([postings.group_code, postings.parent_code]) FROM {{ ref('postings') }} AS postings)
) = 0
