-- The index: what each code that may be given is called.
SELECT DISTINCT targets.target AS code, titles.title
FROM {{ ref('titles') }} AS titles INNER JOIN {{ ref('targets') }} AS targets ON titles.code = targets.code
