-- A given code that is its own parent, and that of others, may be a full code or the group of its name.
-- It is plainly the group only where every top group is written as its own parent.
WITH listed AS (SELECT code, unless_missing(parent) AS parent FROM {{ ref('picked_classification') }})

SELECT
    format(
        'in the classification, "{}" is its own parent and that of other codes, so postings with it may have a full '
        || 'code or only that group. Give the group another name or, if it is no full code, leave its parent empty.',
        min(coarse_code)
    ) AS problem
FROM {{ ref('given_codes') }}
WHERE
    n > 0 AND coarse_code IN (SELECT own.code FROM listed AS own WHERE own.code = own.parent)
    AND EXISTS (
        SELECT 1 FROM listed AS children
        ANTI JOIN listed AS up ON children.parent = up.code AND up.parent IS NOT NULL
        WHERE children.parent IS NOT NULL
    )
HAVING count(*) > 0
