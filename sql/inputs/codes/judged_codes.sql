-- Each distinct value of the target, with the code that it stands for. A placeholder has none, and has a `reason`.
-- A placeholder is one even if the classification lists it, as vendors' own code tables hold stray text.
WITH shaped AS (
    SELECT
        *,
        CASE
            WHEN list_has_any({{ missing }}::VARCHAR[], [spelling, val, val || '.0'])
                THEN 'a value that --missing names'
            WHEN unless_missing(val) IS NULL OR regexp_full_match(val, '(?i)unclassifiable|-\d+([.,]\d+)?|')
                THEN 'a placeholder'
        END AS plain_reason,
        regexp_full_match(val, '0[0.\-]*') AS is_zeros,
        regexp_full_match(val, '[^\d\s]{0,3}[\d.\-_/]*\d[\d.\-_/]*[^\d\s]?') AS is_numeric,
        NOT is_numeric AND regexp_matches(val, '[^\d\s[:punct:]]{3}|^[[:punct:]–—]$|^\D\D+$') AS is_words
    FROM {{ ref('key_spellings') }}
    WHERE field = 'code' AND val IS NOT NULL
),

usual AS (
    SELECT
        avg(is_numeric::INTEGER) > 0.5
        OR (count(*) FILTER (is_numeric) > 1 AND sum(n) FILTER (is_numeric) > 0.5 * sum(n)) AS are_numeric,
        avg((length(val) > 2)::INTEGER) FILTER (is_numeric) > 0.5 AS are_long_numbers,
        avg((length(val) > 2)::INTEGER) > 0.5 AS are_long
    FROM shaped
    WHERE plain_reason IS NULL AND NOT is_zeros
)

SELECT
    spelling,
    val,
    n,
    is_learned,
    CASE
        WHEN plain_reason IS NOT NULL THEN plain_reason
        WHEN is_zeros AND if(are_numeric, are_long_numbers, are_long) THEN 'a placeholder'
        WHEN is_words AND are_numeric THEN 'words among numeric codes'
    END AS reason,
    if(reason IS NULL, val, NULL) AS code,
    NULL::VARCHAR AS coarse_code
FROM shaped CROSS JOIN usual
