-- The plain definition starts here, from the postings as the steps above have cleaned them.
SELECT id, group_code, code, sector_code FROM {{ ref('labelled') }}
UNION ALL
SELECT id, group_code, NULL, sector_code FROM {{ ref('to_code') }}
