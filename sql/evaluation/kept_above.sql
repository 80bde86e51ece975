-- For every confidence as a threshold: the share of test rows that reach it, and their accuracy.
SELECT
    place,
    variant,
    sureness AS threshold,
    sum(count(*)) OVER down / sum(count(*)) OVER (PARTITION BY place) AS share_coded,
    sum(sum(is_right)) OVER down / sum(count(*)) OVER down AS accuracy
FROM {{ ref('outcomes') }}
GROUP BY place, variant, sureness
WINDOW down AS (PARTITION BY place ORDER BY sureness DESC)
