-- The labels to scale up when a saved model codes: the run's own, in each group where it has 20 of them or half as many
-- as the model, and else the model's. They are taken to have as many copies as the model's.
WITH own AS (SELECT group_code, source_name, code, sum(n)::BIGINT AS n FROM {{ ref('label_counts') }} GROUP BY ALL),

sizes AS (
    SELECT
        group_code,
        sum(n_own) >= least(20, sum(n_learned) / 2) AND sum(n_own) > 0 AS uses_own,
        ratio_of(sum(n_copies), sum(n_learned)) AS copies_each
    FROM (
        SELECT group_code, n AS n_own, 0 AS n_learned, 0 AS n_copies FROM own
        UNION ALL
        SELECT group_code, 0, n, n_copies FROM {{ ref('learned') }}
    ) AS both_kinds
    GROUP BY group_code
)

SELECT own.*, (own.n * greatest(sizes.copies_each, 1))::BIGINT AS n_copies, TRUE AS is_own
FROM own INNER JOIN sizes ON own.group_code IS NOT DISTINCT FROM sizes.group_code
WHERE sizes.uses_own
UNION ALL
SELECT learned.*, FALSE
FROM {{ ref('learned') }} AS learned INNER JOIN sizes ON learned.group_code IS NOT DISTINCT FROM sizes.group_code
WHERE NOT sizes.uses_own
