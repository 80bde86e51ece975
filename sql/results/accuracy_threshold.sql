-- The lowest confidence above which the imputed codes are expected to be right as often as wanted.
SELECT confidence
FROM (
    SELECT confidence, avg(to_units(confidence)) OVER (ORDER BY confidence DESC) / 1e12 AS expected
    FROM {{ ref('imputed_rows') }}
) AS running
WHERE expected >= {{ wanted }}
ORDER BY confidence
LIMIT 1
