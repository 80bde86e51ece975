-- The day that each distinct `date_text` means. A column in which days and months could swap is refused.
WITH spellings AS (
    SELECT DISTINCT
        date_text,
        regexp_replace(regexp_replace(date_text, '[ T,]+\d\d?[:.]\d\d.*$', ''), '[-/., ]+', '-', 'g') AS dashed
    FROM (SELECT DISTINCT date_text FROM {{ source }}) AS texts
    WHERE unless_missing(date_text) IS NOT NULL
),

readings AS (
    SELECT
        date_text,
        CASE
            WHEN regexp_matches(dashed, '^\d{4}-') THEN try_strptime(dashed, ['%Y-%m-%d', '%Y-%m'])
            WHEN regexp_full_match(dashed, '\d{8}') THEN try_strptime(dashed, '%Y%m%d')
            ELSE try_strptime(dashed, ['%d-%b-%y', '%d-%b-%Y', '%d-%B-%Y', '%b-%d-%Y', '%B-%d-%Y'])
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
        WHEN verdict.problem IS NOT NULL
            THEN error(
                concat('sqlcoder: column "', {{ column }}, '" ', verdict.problem, '. Write dates as 2026-01-31.')
            )
        WHEN verdict.not_day_first IS NULL THEN readings.day_first
        ELSE readings.month_first
    END::DATE AS calendar_day
FROM readings CROSS JOIN verdict
