-- Codes that only a classification could settle: those at another depth than most, and all nines on 1% of the rows.
-- Whole numbers of up to two digits have no depth to speak of.
WITH codes AS (
    SELECT code, sum(n) AS n, code_depth(code, shape_levels(code)) AS depth
    FROM {{ ref('given_codes') }}
    WHERE code IS NOT NULL AND n > 0
    GROUP BY code
),

usual AS (
    SELECT arg_max(depth, (n_at_depth, depth)) AS usual_depth, sum(n_at_depth) AS n_labelled
    FROM (SELECT depth, sum(n) AS n_at_depth FROM codes GROUP BY depth) AS depths
)

SELECT
    CASE
        WHEN regexp_full_match(code, '9[9.\-]+') AND codes.n >= 0.01 * n_labelled THEN 'nines'
        WHEN depth <> usual_depth AND greatest(depth, usual_depth) > 2 THEN 'depth'
    END AS doubt,
    sum(codes.n) AS n,
    arg_min(code, (-codes.n, code)) AS example
FROM codes CROSS JOIN usual
WHERE doubt IS NOT NULL
GROUP BY doubt
ORDER BY doubt
