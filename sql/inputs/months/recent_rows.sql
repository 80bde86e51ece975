-- A source's rows from a month on.
SELECT * EXCLUDE (sqlcoder_month) FROM {{ ref('dated') }}
WHERE coalesce(sqlcoder_month >= {{ first_month }}, {{ keeps_undated }})
