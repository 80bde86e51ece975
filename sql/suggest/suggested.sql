-- Each title's five likeliest codes.
SELECT {{ titles }}[posting_id] AS title, code, labels.label, probability
FROM {{ ref('probabilities') }} LEFT JOIN {{ ref('labels') }} AS labels USING (code)
WHERE rank IS NOT NULL
ORDER BY posting_id, rank
