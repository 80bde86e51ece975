-- Why the index cannot be used. No row means that it can.
WITH given AS (SELECT DISTINCT code FROM {{ ref('labelled') }}),

indexed AS (SELECT DISTINCT code FROM {{ ref('entries') }}),

sizes AS (
    SELECT
        (SELECT count(*) FROM indexed) AS n_codes,
        (SELECT max(code) FROM {{ ref('titles') }}) AS example,
        (SELECT max(code) FROM given) AS given_example,
        (SELECT count(*) FROM indexed WHERE code_pattern(code) IN (SELECT code_pattern(given.code) FROM given))
            AS n_alike
)

SELECT
    CASE
        WHEN example IS NULL THEN 'the index has no row with both a code and a title.'
        WHEN n_codes = 0 THEN format('none of the index''s codes, such as "{}", is in the classification.', example)
        WHEN n_codes > {{ max_codes }}
            THEN format('the index has {:,} distinct codes. The limit is {:,}.', n_codes, {{ max_codes }})
        WHEN n_alike = 0 AND regexp_matches(given_example, '\d')
            THEN format(
                    'the index has codes such as "{}", and the postings such as "{}". Is it of another classification?',
                    example, given_example
                )
    END AS problem
FROM sizes
WHERE problem IS NOT NULL
