-- Each spelling of a code, group, parent or sector, with the value that it means.
-- 7412.0 means 7412 beside 7412 itself, or among whole numbers or words. Among codes like 7412.1 it is its own.
WITH spelled AS (
    SELECT *, NULL::VARCHAR AS origin FROM {{ ref('key_counts') }}
    {% for origin in origins %}
    UNION ALL  -- codes from beside the postings show what a real one looks like, where the postings have few or none
    SELECT DISTINCT 'code', code, 0, {{ origin }} FROM {{ ref(origin) }} WHERE unless_missing(code) IS NOT NULL
    {% endfor %}
),

counted AS (
    SELECT
        field,
        spelling,
        sum(n)::BIGINT AS n,
        count(*) FILTER (origin = 'model_codes') > 0 AS is_learned,
        count(*) FILTER (origin IN ('model_codes', 'classification')) > 0 AS is_known,
        regexp_replace(spelling, '^[\s\xa0\x{200B}\x{FEFF}]+|[\s\xa0\x{200B}\x{FEFF}]+$', '', 'g') AS trimmed,
        regexp_replace(trimmed, '^(-?\d+)[.,]0$', '\1') AS whole
    FROM spelled
    GROUP BY field, spelling
),

whole_fields AS (
    SELECT field FROM counted
    GROUP BY field
    HAVING bool_or(regexp_full_match(spelling, '\d+|\D+')) AND NOT bool_or(regexp_matches(whole, '\d[.,]\d'))
)

SELECT
    counted.* EXCLUDE (trimmed, whole),
    CASE
        WHEN is_known THEN spelling
        WHEN whole_fields.field IS NOT NULL OR bare.bare_spelling IS NOT NULL THEN whole
        ELSE trimmed
    END AS val
FROM counted
LEFT JOIN whole_fields ON counted.field = whole_fields.field
LEFT JOIN (SELECT field, spelling AS bare_spelling FROM counted) AS bare
    ON counted.field = bare.field AND counted.whole = bare.bare_spelling
