-- A classification is the wrong one if it lacks most of the distinct given codes, or a good part of codes and rows.
WITH given AS (
    SELECT val, sum(n) AS n, any_value(coalesce(code, coarse_code)) IS NULL AS is_lacking
    FROM {{ ref('given_codes') }}
    WHERE n > 0 AND (code IS NOT NULL OR reason IN ('a coarser code', 'a code that the classification lacks'))
    GROUP BY val
),

counts AS (
    SELECT
        count(*) AS n_codes,
        count(*) FILTER (is_lacking) AS n_lacking,
        sum(n) FILTER (is_lacking) / sum(n) AS share_of_rows,
        arg_min(val, (-n, val)) FILTER (is_lacking) AS example
    FROM given
)

SELECT
    format(
        'the classification lacks {:,} of the {:,} distinct codes in "{}", such as "{}". Its own look like "{}": '
        || 'is it another classification, version or level?',
        n_lacking, n_codes, {{ target }}, example, (SELECT coalesce(max(code), '') FROM {{ ref('full_codes') }})
    ) AS problem
FROM counts
WHERE
    (n_lacking >= 2 AND n_lacking > n_codes / 2)
    OR (n_lacking >= 10 AND n_lacking > n_codes / 5 AND share_of_rows > 0.05)
