-- The crosswalk's `candidates`, in order.
SELECT * FROM {{ ref('ranked_candidates') }}
ORDER BY group_code, rank
