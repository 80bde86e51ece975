-- One value: the day after which a posting is later than the labelled ones, of which 98% are no later, and the day
-- that parts the latest 15% of them from the others as nearly as it can. Both are NULL if no day parts off 2% to 50%.
WITH days AS (
    SELECT
        first_posted AS posted,
        (sum(count(*)) OVER (ORDER BY first_posted DESC) - count(*)) / sum(count(*)) OVER () AS share_after
    FROM {{ ref('drawn') }}
    WHERE is_learned AND first_posted IS NOT NULL
    GROUP BY first_posted
),

parted AS (
    SELECT
        arg_min(posted, (abs(share_after - 0.15), posted)) FILTER (share_after BETWEEN 0.02 AND 0.5) AS late_after,
        min(posted) FILTER (share_after <= 0.02) AS later_than
    FROM days
)

SELECT { later_than: if(late_after IS NULL, NULL, later_than)::VARCHAR, late_after: late_after::VARCHAR } AS period
FROM parted
