-- The code that each group's labelled postings carry most often. A tie goes to the smaller code.
SELECT
    group_code,
    arg_min(code, (-n, code)) AS modal_code,
    max(n) / sum(n) AS modal_share,
    count(*) AS n_candidates
FROM {{ ref('candidates') }}
GROUP BY group_code
