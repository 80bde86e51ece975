-- Each distinct date and value of the `--by` columns, with its cell. Cell 0 is for postings that the source has lost.
-- The `time_unit` is the month in all but very large tables, so that quarters, years and periods add up their months.
WITH seen AS (
    SELECT DISTINCT
        {% for n in range(1, n_columns + 1) %}
        covariate_{{ n }} AS by_{{ n }},
        {% endfor %}
        if({{ is_timed }}, first_seen, NULL) AS first_seen
    FROM {{ ref('postings') }}
),

dated AS (
    SELECT
        *,
        date_trunc({{ time_unit }}, first_seen)::DATE AS period,
        in_period(first_seen, {{ since }}::DATE, {{ until }}::DATE) AS is_inside
    FROM seen
)

SELECT
    *,
    if(
        list_count([{% for n in range(1, n_columns + 1) %}by_{{ n }}, {% endfor %}period::VARCHAR]) = 0, 0,
        dense_rank() OVER (ORDER BY {% for n in range(1, n_columns + 1) %}by_{{ n }}, {% endfor %}period, is_inside)
    )::INTEGER AS cell_id
FROM dated
