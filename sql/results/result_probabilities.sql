-- The side table: each imputed posting's likely codes, the likeliest first.
SELECT coded.id AS {{ id | identifier }}, likely.code AS {{ target | identifier }}, likely.probability
FROM {{ ref('likely_codes') }} AS likely
INNER JOIN {{ ref('postings') }} AS coded ON likely.posting_id = coded.posting_id
ORDER BY likely.posting_id ASC, likely.probability DESC, likely.code ASC
