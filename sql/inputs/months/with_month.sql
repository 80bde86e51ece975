-- A source's rows with their month, counted from the year 0: from a year and a month, or from one column of dates.
{% if month %}
SELECT
    *,
    CASE
        WHEN try_cast({{ month | identifier }} AS INTEGER) BETWEEN 1 AND 12
            THEN 12 * try_cast({{ year | identifier }} AS INTEGER) + try_cast({{ month | identifier }} AS INTEGER) - 1
    END AS sqlcoder_month
FROM {{ ref('source') }}
{% else %}
SELECT dated.*, 12 * year(dates.calendar_day) + month(dates.calendar_day) - 1 AS sqlcoder_month
FROM (SELECT * FROM {{ ref('source') }}) AS dated
LEFT JOIN {{ ref('dates') }} AS dates ON as_date_text(dated.{{ day | identifier }}) = dates.date_text
{% endif %}
