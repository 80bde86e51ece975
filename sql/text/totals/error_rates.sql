-- How often the cross-validated recipe says yes to a true yes and to a true no, and the variance of each rate.
-- Copies are not independent, so the sample size is Kish's. One success and one failure are added for the variance,
-- so that a rate seen as 0 or 1 is not taken as certain.
WITH copies AS (
    SELECT
        label,
        count(*) AS n,
        count(*) FILTER (coalesce(probability >= {{ threshold }}::DOUBLE, predicted)) AS n_yes
    FROM {{ ref('held_out') }}
    GROUP BY label, copy_id
),

rates AS (
    SELECT
        label,
        sum(n_yes) / sum(n) AS rate,
        sum(n) ** 2 / sum(n * n) AS size,
        (rate * size + 1) / (size + 2) AS padded,
        padded * (1 - padded) / (size + 2) AS variance
    FROM copies
    GROUP BY label
)

SELECT
    max(rate) FILTER (label) AS recall,
    max(variance) FILTER (label) AS recall_variance,
    max(rate) FILTER (NOT label) AS false_rate,
    max(variance) FILTER (NOT label) AS false_variance
FROM rates
