-- What is wrong with the ratings for this `scale`: a level of measurement, or 'study' for most, some and none.
WITH ratings AS (
    SELECT
        *,
        rating_rank(value) IS NOT NULL AS is_word,
        coalesce(isfinite(try_cast(value AS DOUBLE)), FALSE) AS is_number
    FROM {{ ref('rating_rows') }}
    WHERE unit IS NOT NULL AND rater IS NOT NULL AND value IS NOT NULL
)

SELECT 'there are no ratings with a unit, a rater and a value.' AS problem
WHERE NOT EXISTS (FROM ratings)
UNION ALL
SELECT format('rater {} gave unit {} two ratings, "{}" and "{}". Keep one.', rater, unit, min(value), max(value))
FROM ratings
GROUP BY unit, rater
HAVING count(DISTINCT coalesce(try_cast(value AS DOUBLE)::VARCHAR, lower(value))) > 1
UNION ALL
SELECT
    format(
        'unit {} has the unknown rating "{}". Write {}most, some, none or not enough information (NA).',
        unit, value, if({{ scale }} = 'study', '', 'numbers such as 2 or 2.5, or ')
    )
FROM ratings
WHERE {{ scale }} <> 'nominal' AND NOT (is_word OR is_undecided(value) OR (is_number AND {{ scale }} <> 'study'))
UNION ALL
SELECT format('the ratings mix numbers and words, such as "{}" and "{}".', min(value), max(value))
FROM ratings
WHERE {{ scale }} NOT IN ('nominal', 'study') AND (is_word OR is_number)
HAVING bool_or(is_word) AND bool_or(is_number)
UNION ALL
SELECT format('unit {} has the rating {}, and ratio data cannot be negative.', unit, value)
FROM ratings
WHERE {{ scale }} = 'ratio' AND try_cast(value AS DOUBLE) < 0
ORDER BY problem
LIMIT 1
