-- The posting to explain.
SELECT * FROM {{ ref('postings') }}
WHERE id = {{ id }}
