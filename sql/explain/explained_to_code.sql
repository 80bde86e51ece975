-- The posting to explain, without any code that it came with.
SELECT * EXCLUDE (code) FROM {{ ref('explained_posting') }}
