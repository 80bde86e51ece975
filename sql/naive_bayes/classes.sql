-- The classes, each with its training postings and its commonest label.
WITH labels AS (
    SELECT code, nullif(covariate_1, 'NA') AS label, count(*) AS n
    FROM {{ ref('labelled') }}
    GROUP BY ALL
)

SELECT
    row_number() OVER (ORDER BY code)::INTEGER AS class_id,
    code,
    arg_min(label, (-n, label)) AS label,
    sum(n)::BIGINT AS n_c
FROM labels
GROUP BY code
