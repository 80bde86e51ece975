-- The groups laid end to end, each as long as it has postings.
SELECT
    group_code,
    sum(n)::UBIGINT AS span,
    (sum(sum(n)) OVER (ORDER BY group_code) - span)::BIGINT AS start,
    sum(sum(n)) OVER ()::BIGINT AS n_all
FROM {{ ref('group_counts') }}
GROUP BY group_code
