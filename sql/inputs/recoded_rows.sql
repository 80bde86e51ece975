-- The postings with each key as it is meant. `given_code` is the source's value where that is not the posting's code:
-- a placeholder, or a coarser, finer or invalid code.
WITH changed AS NOT MATERIALIZED (SELECT * FROM {{ ref('changed_keys') }})

SELECT
    postings.* REPLACE (
        if(of_group.spelling IS NULL, postings.group_code, nullif(of_group.meant, '')) AS group_code,
        coalesce(of_sector.meant, postings.sector_code) AS sector_code,
        coalesce(of_parent.meant, postings.parent_code) AS parent_code,
        if(of_code.spelling IS NULL, postings.code, of_code.meant) AS code,
        nullif(of_code.given_code, '') AS given_code
    )
FROM {{ ref('numbered_rows') }} AS postings
LEFT JOIN (SELECT * FROM changed WHERE field = 'group') AS of_group ON postings.group_code = of_group.spelling
LEFT JOIN (SELECT * FROM changed WHERE field = 'sector') AS of_sector ON postings.sector_code = of_sector.spelling
LEFT JOIN (SELECT * FROM changed WHERE field = 'parent') AS of_parent ON postings.parent_code = of_parent.spelling
LEFT JOIN (SELECT * FROM changed WHERE field = 'code') AS of_code ON postings.code = of_code.spelling
