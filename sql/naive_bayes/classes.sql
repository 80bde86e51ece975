-- The classes, each with its training postings and its commonest label.
WITH labels AS (
    SELECT code, {% if has_label %}nullif(covariate_1, 'NA'){% else %}NULL::VARCHAR{% endif %} AS label, count(*) AS n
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
