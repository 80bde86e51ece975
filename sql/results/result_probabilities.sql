-- The side table: each imputed posting's likely codes, the likeliest first.
WITH likely AS (
    SELECT posting_id, coded.id, fresh.code, fresh.probability
    FROM {{ ref('probabilities') }} AS fresh INNER JOIN {{ ref('postings') }} AS coded USING (posting_id)
    UNION ALL
    SELECT kept.posting_id, id, earlier.code, earlier.probability
    FROM {{ ref('previous_probabilities') }} AS earlier INNER JOIN {{ ref('kept') }} AS kept USING (id)
)

SELECT likely.id AS {{ id | identifier }}, likely.code AS {{ target | identifier }}, likely.probability
FROM likely
ORDER BY likely.posting_id ASC, likely.probability DESC, likely.code ASC
