-- The side table: each imputed posting's likely codes, the likeliest first. Its first rows carry the totals' correction.
SELECT
    cast_to_type(coded.id, {{ id_like | default('') }}) AS {{ id | identifier }},
    likely.code AS {{ target | identifier }},
    likely.probability,
    carriers.correction
FROM {{ ref('likely_codes') }} AS likely
INNER JOIN {{ ref('postings') }} AS coded ON likely.posting_id = coded.posting_id
LEFT JOIN {{ ref('carriers') }} AS carriers ON likely.posting_id = carriers.posting_id AND likely.code = carriers.code
ORDER BY likely.posting_id ASC, likely.probability DESC, likely.code ASC
