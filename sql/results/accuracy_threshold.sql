-- The lowest confidence above which the imputed codes are right as often as wanted. Their accuracy is their mean
-- confidence, less the `shortfall` of the held-out postings that were as confident: how far the lower end of Wilson's
-- interval for those lies under their own mean confidence. It may be negative, and it is 0 for a
-- model with no held-out results. Each confidence is tried as the bar, and so is each hundredth.
WITH held AS (
    SELECT
        hundredths.n / 100 AS bar,
        sum(results.n) AS n_held,
        sum(results.n_right) / n_held AS accuracy,
        steady_sum(results.n_expected) / n_held
        - wilson_lower(accuracy, n_held, {{ deviations | default(1.96) }}) AS shortfall
    FROM range(101) AS hundredths (n)
    INNER JOIN {{ ref('held_out') }} AS results ON results.from_confidence >= hundredths.n / 100
    GROUP BY hundredths.n
),

running AS (
    SELECT bar, avg(to_units(confidence)) OVER (ORDER BY bar DESC) / 1e12 AS expected
    FROM (
        SELECT confidence AS bar, confidence FROM {{ ref('imputed_rows') }}
        UNION ALL
        SELECT bar, NULL FROM held
    ) AS tried
),

reached AS (
    SELECT min(running.bar) AS bar
    FROM running LEFT JOIN held ON floor(running.bar * 100 + 1e-9) / 100 = held.bar
    WHERE expected - if((SELECT count(*) FROM held) = 0, 0, held.shortfall) >= {{ wanted }}
)

SELECT min(confidence) AS threshold FROM {{ ref('imputed_rows') }}
WHERE confidence >= (SELECT bar FROM reached)
