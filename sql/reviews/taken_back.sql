-- How many of a result's reviewed codes were withdrawn after its run.
SELECT count(*) AS n
FROM {{ ref('coded') }} AS coded
SEMI JOIN {{ ref('history') }} AS history ON coded.id = history.id
ANTI JOIN (SELECT id FROM {{ ref('in_force') }} WHERE is_code(decision)) AS decided ON coded.id = decided.id
WHERE coded.method = 'reviewed'
