-- The decided codes that a result does not have yet, as they were loaded after its run.
SELECT coded.id, decided.decision AS code
FROM {{ ref('coded') }} AS coded INNER JOIN {{ ref('in_force') }} AS decided ON coded.id = decided.id
WHERE is_code(decided.decision) AND (coded.method <> 'reviewed' OR coded.code IS DISTINCT FROM decided.decision)
