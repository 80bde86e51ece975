-- Each code's total by the model alone, in three parts: postings in a labelled group, those without a group, and
-- those whose like no labelled posting has. With it come these variances:
--   doubt      of independent postings: the sum of p (1 - p)
--   chance     the same, with copies erring together
--   sampling   what the labelled postings' own chance adds, through their weights. The postings of an unseen
--              group are taken to err together instead
--   explained  what the model explains within groups, which scaling up the labels would leave to chance
WITH weighed AS (
    SELECT group_code, exact_sum(n * weight * weight) AS squared_weights FROM {{ ref('label_weights') }} GROUP BY ALL
),

labelled_copies AS (
    SELECT 1 + (sum(n_copies) / sum(n) - 1) * any_value(togetherness) AS n_copies
    FROM {{ ref('labels') }} CROSS JOIN {{ ref('togetherness') }}
),

sized AS (
    SELECT
        sizes.*,
        CASE
            WHEN weighed.squared_weights IS NULL THEN 'unseen'
            WHEN sizes.group_code IS NULL THEN 'ungrouped'
            ELSE 'grouped'
        END AS part,
        coalesce(
            weighed.squared_weights / sizes.n * (SELECT n_copies FROM labelled_copies),
            if(sizes.group_code IS NULL, sqrt(sizes.n), sizes.n)
        ) AS inflation
    FROM (
        SELECT group_code, sum(counts.n) AS n, sum(counts.n) + togetherness * sum(n_others) AS n_copies
        FROM {{ ref('open_counts') }} AS counts CROSS JOIN {{ ref('togetherness') }}
        GROUP BY group_code, togetherness
    ) AS sizes
    LEFT JOIN weighed ON sizes.group_code IS NOT DISTINCT FROM weighed.group_code
),

kept AS (
    SELECT
        sized.part,
        sums.code,
        exact_sum(summed) AS summed,
        exact_sum(sums.summed - squared) AS doubt,
        exact_sum(copied - copied_squared) AS chance,
        exact_sum(inflation * (sums.summed - squared)) AS sampling,
        exact_sum((1 + inflation) * greatest(squared - sums.summed * sums.summed / sized.n, 0)) AS explained,
        exact_sum(copied) AS summed_with_copies,
        exact_sum(inflation * sums.summed) AS summed_inflated
    FROM {{ ref('group_sums') }} AS sums
    INNER JOIN sized ON sums.group_code IS NOT DISTINCT FROM sized.group_code
    GROUP BY sized.part, sums.code
),

thin AS (
    SELECT
        part,
        greatest(whole.n - exact_sum(kept.summed), 0) AS thin,
        greatest(whole.n_copies - exact_sum(summed_with_copies), 0) AS thin_with_copies,
        greatest(whole.inflated - exact_sum(summed_inflated), 0) AS thin_inflated
    FROM kept
    INNER JOIN (
        SELECT part, sum(n) AS n, exact_sum(n_copies) AS n_copies, exact_sum(n * inflation) AS inflated
        FROM sized
        GROUP BY part
    ) AS whole USING (part)
    GROUP BY part, whole.n, whole.n_copies, whole.inflated
)

SELECT
    part,
    code,
    coalesce(kept.summed, 0) AS kept,
    coalesce(kept.summed, 0) + thin * tail_share AS modelled,
    greatest(coalesce(kept.doubt, 0) + thin * tail_share, 0) AS doubt,
    greatest(coalesce(kept.chance, 0) + thin_with_copies * tail_share, 0) AS chance,
    greatest(coalesce(kept.sampling, 0) + thin_inflated * tail_share, 0) AS sampling,
    coalesce(kept.explained, 0) AS explained
FROM thin CROSS JOIN {{ ref('tail_shares') }}
LEFT JOIN kept USING (part, code)
