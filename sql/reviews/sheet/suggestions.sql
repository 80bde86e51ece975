-- The three likeliest codes of each row. A method without probabilities gives one, and its group's commonest follow.
WITH asked AS MATERIALIZED (
    SELECT
        coded.id,
        coded.code,
        coded.confidence::DOUBLE AS confidence,
        shown.posting_id,
        shown.group_code,
        list_contains({{ coarse_codes }}::VARCHAR[], shown.given_code) AS is_coarse
    FROM {{ ref('shown') }} AS shown INNER JOIN {{ ref('coded') }} AS coded ON shown.id = coded.id
),

weighed AS MATERIALIZED (
    SELECT asked.posting_id, likely.code, likely.probability::DOUBLE AS probability
    FROM {{ ref('likely') }} AS likely INNER JOIN asked ON likely.id = asked.id
),

unweighed AS (SELECT * FROM asked ANTI JOIN weighed USING (posting_id)),

candidates AS (
    SELECT posting_id, code, probability, 0 AS n FROM weighed
    UNION ALL
    SELECT posting_id, code, confidence, 0 FROM unweighed WHERE code IS NOT NULL
    UNION ALL
    SELECT unweighed.posting_id, counts.code, NULL, counts.n
    FROM unweighed
    INNER JOIN (SELECT group_code, code, count(*) AS n FROM {{ ref('labelled') }} GROUP BY ALL) AS counts
        ON unweighed.group_code = counts.group_code AND unweighed.code IS DISTINCT FROM counts.code
    WHERE unweighed.is_coarse IS NOT TRUE
)

SELECT
    posting_id,
    list(code ORDER BY probability DESC NULLS LAST, n DESC, code ASC)[:3] AS codes,
    list(labels.label ORDER BY probability DESC NULLS LAST, n DESC, code ASC)[:3] AS labels,
    list(probability ORDER BY probability DESC NULLS LAST, n DESC, code ASC)[:3] AS probabilities
FROM candidates LEFT JOIN {{ ref('labels') }} AS labels USING (code)
GROUP BY posting_id
