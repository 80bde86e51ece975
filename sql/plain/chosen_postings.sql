-- The postings to code, or those of them that were named.
SELECT * FROM {{ ref('to_code') }}
WHERE {{ not ids }} OR list_contains({{ ids }}::VARCHAR[], id)
