-- The posting to explain. Any code that it came with, or that a reviewer gave it, is set apart as `given`.
SELECT * RENAME (code AS given) FROM {{ ref('postings') }}
WHERE id = {{ id }}
