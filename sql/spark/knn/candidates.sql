-- The step `crosswalk/candidates` for all the pieces.
SELECT group_code, code, sum(n)::BIGINT AS n FROM {{ ref('group_counts') }}
WHERE group_code IS NOT NULL AND code IS NOT NULL
GROUP BY group_code, code
