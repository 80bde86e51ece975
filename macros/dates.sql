-- Whether text is how some tool writes a missing date, in one piece or as year, month and day.
CREATE MACRO is_missing_date(val) AS
unless_missing(val) IS NULL OR regexp_full_match(val, '(?i)nat|none|[-0/.: t]+|((na|nan|null|<na>|\.)-?)+');

-- A date's text without a weekday, an ordinal's ending, or the ".0" of parts that were saved as floats.
CREATE MACRO without_weekday(val) AS
regexp_replace(val, '(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*[ ,.]+|(\d)(st|nd|rd|th|\.0)([-, ]|$)', '\2\4', 'g');

-- A date's text without a time of day or an offset, which may come before the year: Jan 15 10:00:00 CET 2026.
CREATE MACRO without_time(val) AS
regexp_replace(
    regexp_replace(val, '^([A-Za-z]+ +\d+) \d+:[\d:.]+ ([\w+-]+ )?(\d{4})$', '\1 \3'),
    '[ T,]+\d\d?[:.]\d\d.*$|([A-Za-z]\d{2,4}):\d\d:.*$|(\d{8})T\d+.*$| ?(Z|UTC|GMT|\+\d\d:?\d*|-\d\d:\d\d)$', '\1\2'
);

-- The day that a whole number means: a spreadsheet's serial from 1990 on, 202601, 20260131 with or without a time,
-- or Unix time in seconds or thousandths, millionths or billionths of one.
CREATE MACRO day_of_number(digits) AS
CASE
    WHEN length(digits) = 5 AND digits BETWEEN '32874' AND '73050' THEN DATE '1899-12-30' + digits::INTEGER
    WHEN regexp_full_match(digits, '(19|20)\d{4}') THEN try_strptime(digits, '%Y%m')
    WHEN regexp_full_match(digits, '\d{8}|(19|20)\d{10}(\d\d)?') THEN try_strptime(left(digits, 8), '%Y%m%d')
    WHEN regexp_full_match(digits, '([6-9]\d{8}|[1-3]\d{9})(\d{3}){0,3}')
        THEN DATE '1970-01-01' + (left(digits, 9 + length(digits) % 3)::BIGINT // 86400)::INTEGER
END;

-- Whether a day is within bounds, of which either may be NULL. An unknown day is, only if there are none.
CREATE MACRO in_period(val, first_day, last_day) AS
coalesce((first_day IS NULL OR val >= first_day) AND (last_day IS NULL OR val <= last_day), FALSE);

-- A day's month, as 2026-04.
CREATE MACRO month_name(val) AS
strftime(val, '%Y-%m');

-- A day's quarter, as 2026-Q2.
CREATE MACRO quarter_name(val) AS
strftime(val, '%Y') || '-Q' || quarter(val);

-- A day's year, as text.
CREATE MACRO year_name(val) AS
strftime(val, '%Y');
