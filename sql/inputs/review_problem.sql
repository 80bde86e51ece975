-- A reviewed code that a spreadsheet has turned into a number or a date.
SELECT converted_message(code, 'the reviewed code of posting ' || id) AS problem
FROM {{ ref('picked_reviews') }}
WHERE id IS NOT NULL AND (looks_like_date(code) OR looks_like_float(code))
ORDER BY problem
LIMIT 1
