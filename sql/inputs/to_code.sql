-- The postings that need a code.
SELECT * EXCLUDE (code) FROM {{ ref('postings') }}
WHERE code IS NULL
