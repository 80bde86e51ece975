-- The imputed rows whose code is not that of their highest probability: they have none, or the code was edited.
WITH odd AS MATERIALIZED (
    SELECT coded.id, coded.code
    FROM (SELECT * FROM {{ ref('coded') }} WHERE method NOT IN ('given', 'reviewed')) AS coded
    ANTI JOIN {{ ref('likely') }} AS likely
        ON
            coded.id = likely.id AND coded.code = likely.code
            AND coalesce(abs(likely.probability::DOUBLE - coded.confidence::DOUBLE) < 1e-6, TRUE)
)

SELECT odd.id, odd.code IS NOT NULL AND weighed.id IS NOT NULL AS is_edited
FROM odd
LEFT JOIN (SELECT DISTINCT id FROM {{ ref('likely') }} SEMI JOIN odd USING (id)) AS weighed ON odd.id = weighed.id
