-- The day that each distinct `date_text` means, as it is written: an offset is ignored, and Unix time is in UTC.
-- If a value is no date, or days and months could swap, no value has a day and each has the `problem`.
-- Up to four values have `is_telling`: the verdict on them alone is that on all.
{% if is_day %}
SELECT DISTINCT date_text, date_text::DATE AS calendar_day, NULL::VARCHAR AS problem, FALSE AS is_telling
FROM {{ ref('source') }}
{% else %}
WITH texts AS (
    -- As one row that unfolds, so that the test for a missing date is not made on every row of the source.
    SELECT unnest(list(DISTINCT date_text::VARCHAR)) AS date_text FROM {{ ref('source') }}
),

spellings AS (
    SELECT
        date_text,
        trim(regexp_replace(without_time(without_weekday(date_text)), '[-/., ]+', '-', 'g'), '-') AS dashed,
        regexp_extract(date_text, '^(\d{5,})([.,]\d+)?$', 1) AS digits
    FROM texts
    WHERE NOT is_missing_date(date_text)
),

readings AS (
    SELECT
        date_text,
        CASE
            WHEN digits <> '' THEN day_of_number(digits)
            WHEN regexp_full_match(dashed, '\d{8}') THEN try_strptime(dashed, '%Y%m%d')
            WHEN regexp_matches(dashed, '^\d{4}[-m]')
                THEN try_strptime(dashed, ['%Y-%m-%d', '%Y-%m', '%Ym%m', '%Y-%b-%d'])
            WHEN regexp_full_match(dashed, '[A-Za-z]+-\d{4}') THEN try_strptime(dashed, ['%b-%Y', '%B-%Y'])
            ELSE try_strptime(dashed, ['%d-%b-%y', '%d-%b-%Y', '%d-%B-%Y', '%b-%d-%Y', '%B-%d-%Y', '%d%b%y', '%d%b%Y'])
        END AS plain,
        coalesce(plain, try_strptime(dashed, ['%d-%m-%y', '%d-%m-%Y']))::DATE AS day_first,
        coalesce(plain, try_strptime(dashed, ['%m-%d-%y', '%m-%d-%Y']))::DATE AS month_first
    FROM spellings
),

verdict AS (
    SELECT
        min(date_text) FILTER (day_first IS NULL AND month_first IS NULL) AS unreadable,
        min(date_text) FILTER (day_first IS NULL) AS not_day_first,
        min(date_text) FILTER (month_first IS NULL) AS not_month_first,
        min(date_text) FILTER (day_first <> month_first) AS either,
        CASE
            WHEN unreadable IS NOT NULL THEN format('holds "{}", which is not a date', unreadable)
            WHEN not_day_first IS NOT NULL AND not_month_first IS NOT NULL
                THEN format('mixes day-first and month-first dates: "{}" and "{}"', not_month_first, not_day_first)
            WHEN not_day_first IS NULL AND not_month_first IS NULL AND either IS NOT NULL
                THEN format('is ambiguous: dates such as "{}" could be day-first or month-first', either)
        END AS problem
    FROM readings
)

SELECT
    readings.date_text,
    CASE
        WHEN verdict.problem IS NOT NULL THEN NULL
        WHEN verdict.not_day_first IS NULL THEN readings.day_first
        ELSE readings.month_first
    END::DATE AS calendar_day,
    concat('column "', {{ column }}, '" ') || verdict.problem || '. Write dates as 2026-01-31.' AS problem,
    list_contains([unreadable, not_day_first, not_month_first, either], readings.date_text) AS is_telling
FROM readings CROSS JOIN verdict
{% endif %}
