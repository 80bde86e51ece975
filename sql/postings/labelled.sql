-- The postings to learn from.
SELECT * FROM {{ ref('postings') }}
WHERE code IS NOT NULL
