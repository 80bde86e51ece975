-- How each posting divides among codes: by its probabilities where it has some, or else wholly to its one code.
-- What the kept probabilities leave goes to no code.
WITH spread AS (
    SELECT id, code, probability::DOUBLE AS share FROM {{ ref('likely') }} SEMI JOIN {{ ref('coded') }} USING (id)
)

SELECT id, code, share, 0 AS counted, FALSE AS is_guess FROM spread
UNION ALL
SELECT id, NULL, greatest(1 - steady_sum(share), 0), 0, FALSE FROM spread GROUP BY id
UNION ALL
SELECT
    coded.id,
    coded.code,
    (weighed.id IS NULL)::INTEGER,
    1,
    weighed.id IS NULL AND coded.code IS NOT NULL AND coded.method NOT IN ('given', 'reviewed')
FROM {{ ref('coded') }} AS coded
LEFT JOIN (SELECT DISTINCT id FROM spread) AS weighed ON coded.id = weighed.id
