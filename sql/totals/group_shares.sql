-- Each code's share of the given codes in its group, with the group's open postings, and how many of them a
-- given one stands for.
WITH given AS (
    SELECT counts.group_code, hierarchy.cut_code AS code, sum(counts.n) AS n
    FROM {{ ref('row_counts') }} AS counts
    INNER JOIN {{ ref('code_levels') }} AS hierarchy ON counts.code = hierarchy.code
    WHERE counts.kind = 'given'
    GROUP BY ALL
)

SELECT
    group_code,
    code,
    n / sum(n) OVER (PARTITION BY group_code) AS share,
    coalesce(n_open, 0) AS n_open,
    coalesce(n_open, 0) / sum(n) OVER (PARTITION BY group_code) AS weight
FROM given
LEFT JOIN (SELECT group_code, sum(n) AS n_open FROM {{ ref('row_counts') }} WHERE kind = 'open' GROUP BY ALL) AS sizes
    USING (group_code)
