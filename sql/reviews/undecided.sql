-- The result's imputed postings that the source still has, and that nobody has decided.
SELECT adverts.*, coded.code, coalesce(coded.confidence::DOUBLE, 0) AS confidence, coded.method
FROM {{ ref('coded') }} AS coded
INNER JOIN {{ ref('adverts') }} AS adverts ON coded.id = adverts.id
ANTI JOIN {{ ref('in_force') }} AS decided ON coded.id = decided.id
WHERE coded.method NOT IN ('given', 'reviewed')
