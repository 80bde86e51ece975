-- Each method's accuracy minus the first's. The interval is the wider of two: one from the spread between splits, and
-- one from the spread between adverts, each of which counts once, however many copies and splits test it.
WITH differences AS (
    SELECT
        others.place,
        others.variant,
        first.variant AS against,
        split,
        first.advert_id,
        others.is_right - first.is_right AS gain
    FROM (SELECT * FROM {{ ref('outcomes') }} WHERE place > 1) AS others
    INNER JOIN (SELECT * FROM {{ ref('outcomes') }} WHERE place = 1) AS first USING (split, posting_id)
),

by_advert AS (
    SELECT place, 1.96 * stddev_samp(gain ORDER BY gain) / sqrt(count(*)) AS margin
    FROM (SELECT place, avg(gain) AS gain FROM differences GROUP BY place, advert_id) AS means
    GROUP BY place
),

by_split AS (
    SELECT
        place,
        variant,
        against,
        sum(all_gain) / sum(n) AS difference,
        t_95(greatest(count(*) - 1, 1)) * stddev_samp(all_gain / n ORDER BY split) / sqrt(count(*)) AS margin,
        count(*) FILTER (all_gain > 0) AS won,
        count(*) FILTER (all_gain < 0) AS lost,
        count(*) AS splits
    FROM (
        SELECT place, variant, against, split, sum(gain) AS all_gain, count(*) AS n FROM differences GROUP BY ALL
    ) AS sums
    GROUP BY place, variant, against
)

SELECT
    by_split.variant,
    by_split.against,
    by_split.difference,
    by_split.difference - greatest(by_split.margin, by_advert.margin) AS lower,
    by_split.difference + greatest(by_split.margin, by_advert.margin) AS upper,
    by_split.won,
    by_split.lost,
    by_split.splits
FROM by_split INNER JOIN by_advert USING (place)
ORDER BY place
