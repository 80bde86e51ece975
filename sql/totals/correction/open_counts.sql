-- The open postings by group and source, and their other copies.
SELECT group_code, source_name, count(*) AS n, sum(n_others)::BIGINT AS n_others
FROM {{ ref('open_postings') }}
GROUP BY ALL
