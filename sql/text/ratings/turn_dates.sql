-- The turns that are not numbers, and so must be dates.
SELECT turn AS date_text
FROM {{ ref('rating_rows') }}
WHERE try_cast(turn AS DOUBLE) IS NULL
