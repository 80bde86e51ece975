-- A split's test rows, without their codes.
SELECT * EXCLUDE (code)
FROM {{ ref('postings') }}
WHERE posting_id IN (SELECT tests.posting_id FROM {{ ref('test_rows') }} AS tests WHERE tests.split = {{ split }})
