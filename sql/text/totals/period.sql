-- The first and last day of the adverts that are counted.
SELECT min(dates.calendar_day) AS first_day, max(dates.calendar_day) AS last_day
FROM {{ ref('adverts') }} AS adverts
INNER JOIN {{ ref('scores') }} AS scores ON adverts.id = scores.id
INNER JOIN {{ ref('dates') }} AS dates ON adverts.date_text::VARCHAR = dates.date_text
