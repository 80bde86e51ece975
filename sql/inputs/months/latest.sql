-- One row: the first and the last of the latest months that have a row, and the rows that are earlier or undated.
WITH months AS (
    SELECT sqlcoder_month, sum(n) AS n, row_number() OVER (ORDER BY sqlcoder_month DESC NULLS LAST) AS age
    FROM {{ ref('counts') }}
    GROUP BY sqlcoder_month
)

SELECT
    min(sqlcoder_month) FILTER (age <= {{ n_months }}) AS first_month,
    max(sqlcoder_month) AS last_month,
    coalesce(sum(n) FILTER (age > {{ n_months }} AND sqlcoder_month IS NOT NULL), 0) AS n_earlier,
    coalesce(sum(n) FILTER (sqlcoder_month IS NULL), 0) AS n_undated
FROM months
