-- All the codes that a decision may be, with their labels.
SELECT code, labels.label
FROM (SELECT DISTINCT code FROM {{ ref('valid_codes') }}) AS valid
LEFT JOIN {{ ref('labels') }} AS labels USING (code)
ORDER BY code
