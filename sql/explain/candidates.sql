-- The likeliest codes, with their names and what the method knows of each.
SELECT
    likely.code,
    labels.label,
    likely.probability,
    facts.* EXCLUDE (code) REPLACE (coalesce(facts.n_labelled, 0) AS n_labelled)
FROM {{ ref('likely') }} AS likely
LEFT JOIN {{ ref('code_facts') }} AS facts ON likely.code = facts.code
LEFT JOIN {{ ref('labels') }} AS labels ON labels.kind = 'code' AND likely.code = labels.code
ORDER BY likely.place
