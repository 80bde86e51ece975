-- Probabilities belong to a result if each posting's highest is its confidence there.
WITH tops AS (
    SELECT id, max(probability::DOUBLE) AS top FROM {{ ref('likely') }} GROUP BY id
)

SELECT format('the probabilities are not those of this result: they differ at posting {}.', min(id)) AS problem
FROM {{ ref('coded') }} AS coded INNER JOIN tops USING (id)
WHERE abs(tops.top - coded.confidence::DOUBLE) > 1e-6
HAVING count(*) > 0
