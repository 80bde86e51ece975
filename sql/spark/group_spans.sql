-- The groups laid end to end, each as long as it has rows.
SELECT
    if(changed.spelling IS NULL, counts.spelling, nullif(changed.meant, '')) AS group_code,
    sum(n)::UBIGINT AS span,
    (sum(sum(n)) OVER (ORDER BY group_code) - span)::BIGINT AS start,
    sum(sum(n)) OVER ()::BIGINT AS n_all
FROM {{ ref('key_counts') }} AS counts
LEFT JOIN {{ ref('changed_keys') }} AS changed ON counts.field = changed.field AND counts.spelling = changed.spelling
WHERE counts.field = 'group'
GROUP BY group_code
