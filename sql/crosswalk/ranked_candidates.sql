-- The crosswalk: each group's codes from the commonest down, with their shares. A tie goes to the smaller code.
SELECT
    group_code,
    code,
    n,
    n / sum(n) OVER (PARTITION BY group_code) AS share,
    row_number() OVER down AS rank,
    sum(n) OVER down / sum(n) OVER (PARTITION BY group_code) AS cum_share
FROM {{ ref('candidates') }}
WHERE NOT list_contains({{ sentinels }}::VARCHAR[], group_code)
WINDOW down AS (PARTITION BY group_code ORDER BY n DESC, code ASC)
