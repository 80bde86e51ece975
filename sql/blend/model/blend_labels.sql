-- How many labelled postings each group, source and code has. `n_copies` sums, over them, the size of their advert.
-- Targeted reviews are not counted, as they stand for no others.
SELECT
    labelled.group_code,
    labelled.source_name,
    labelled.code,
    count(*) AS n,
    sum(coalesce(reposted.n_copies, 1))::BIGINT AS n_copies
FROM {{ ref('labelled') }} AS labelled
LEFT JOIN (
    SELECT posting_id, count(*) OVER (PARTITION BY copy_key) AS n_copies FROM {{ ref('drawn') }} WHERE is_reposted
) AS reposted ON labelled.posting_id = reposted.posting_id
ANTI JOIN {{ ref('targeted') }} AS targeted ON labelled.posting_id = targeted.posting_id
GROUP BY ALL
