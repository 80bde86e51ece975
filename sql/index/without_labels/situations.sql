-- With no label, no scope speaks for a posting, and every group is unseen. Its only candidate is code 0.
SELECT
    posting_id,
    NULL::INTEGER AS near_id,
    'index' AS near_level,
    {{ has_group }} AND group_code IS NOT NULL AS is_unseen,
    0e0 AS confidence,
    0 AS code_id,
    0e0 AS score
FROM {{ ref('to_code') }}
