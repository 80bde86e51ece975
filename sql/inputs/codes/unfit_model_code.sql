-- A code that a saved model can predict, though it is no full code. One that the user has ruled out comes first.
SELECT val, reason, reason NOT IN ('a placeholder', 'words among numeric codes') AS is_ruled_out
FROM {{ ref('given_codes') }}
WHERE is_learned AND reason IS NOT NULL
ORDER BY is_ruled_out DESC, val ASC
LIMIT 1
