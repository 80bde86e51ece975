-- The postings with each key as it is meant. `given_code` is the source's value where that is not the posting's code:
-- a placeholder, or a coarser, finer or invalid code.
WITH floats AS (
    SELECT
        coalesce(list(spelling) FILTER (field = 'group'), []) AS float_groups,
        coalesce(list(spelling) FILTER (field = 'sector'), []) AS float_sectors,
        coalesce(list(spelling) FILTER (field = 'parent'), []) AS float_parents
    FROM {{ ref('changed_keys') }}
)

SELECT
    postings.* REPLACE (
        without_decimal(postings.group_code, floats.float_groups) AS group_code,
        without_decimal(postings.sector_code, floats.float_sectors) AS sector_code,
        without_decimal(postings.parent_code, floats.float_parents) AS parent_code,
        if(changed.spelling IS NULL, postings.code, changed.meant) AS code,
        changed.given_code AS given_code
    )
FROM {{ ref('postings') }} AS postings
CROSS JOIN floats
LEFT JOIN (SELECT * FROM {{ ref('changed_keys') }} WHERE field = 'code') AS changed ON postings.code = changed.spelling
