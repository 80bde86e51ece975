-- Codes that only a classification could settle: those at another depth than most, and all nines on 1% of the rows.
-- A saved model's codes set the usual depth. Whole numbers of up to two digits have no depth to speak of.
WITH codes AS (
    SELECT code, sum(n) AS n, bool_or(is_learned) AS is_learned, code_depth(code, shape_levels(code)) AS depth
    FROM {{ ref('given_codes') }}
    WHERE code IS NOT NULL AND (n > 0 OR is_learned)
    GROUP BY code
),

usual AS (
    SELECT arg_max(depth, (n_learned, n_at_depth, depth)) AS usual_depth, sum(n_at_depth) AS n_labelled
    FROM (SELECT depth, sum(n) AS n_at_depth, sum(is_learned::INTEGER) AS n_learned FROM codes GROUP BY depth) AS depths
)

SELECT
    CASE
        WHEN regexp_full_match(code, '9[9.\-]+') AND codes.n >= 0.01 * n_labelled THEN 'nines'
        WHEN depth <> usual_depth AND greatest(depth, usual_depth) > 2 THEN 'depth'
    END AS doubt,
    sum(codes.n) AS n,
    arg_min(code, (-codes.n, code)) AS example
FROM codes CROSS JOIN usual
WHERE doubt IS NOT NULL AND codes.n > 0
GROUP BY doubt
ORDER BY doubt
