-- One row: the first and the last of the latest months that have a row, and the rows that are earlier or undated.
-- A mistyped year takes no month's place: a month does not count if it has under 1% of the rows, and none in the
-- year before it has any.
WITH sized AS (
    SELECT
        sqlcoder_month,
        sum(n) AS n_rows,
        n_rows < 0.01 * sum(n_rows) OVER ()
        AND coalesce(sqlcoder_month - lag(sqlcoder_month) OVER (ORDER BY sqlcoder_month) > 12, FALSE) AS is_stray
    FROM {{ ref('counts') }}
    GROUP BY sqlcoder_month
),

months AS (
    SELECT
        sqlcoder_month,
        n_rows AS n,
        count(*) FILTER (NOT is_stray) OVER (ORDER BY sqlcoder_month DESC NULLS LAST) + is_stray::INTEGER AS age
    FROM sized
)

SELECT
    min(sqlcoder_month) FILTER (age <= {{ n_months }}) AS first_month,
    max(sqlcoder_month) AS last_month,
    coalesce(sum(n) FILTER (age > {{ n_months }} AND sqlcoder_month IS NOT NULL), 0) AS n_earlier,
    coalesce(sum(n) FILTER (sqlcoder_month IS NULL), 0) AS n_undated
FROM months
