-- One row for each rating that was given, with the rater's turn among those of the unit.
-- Turns follow the column `turn`, as a number or else as a date, and then the raters' names.
WITH given AS (
    SELECT
        ratings.unit,
        ratings.rater,
        min(ratings.value) AS value,
        min(try_cast(ratings.turn AS DOUBLE)) AS turn_number,
        min(dates.calendar_day) AS turn_day,
        min(ratings.turn) AS turn_text
    FROM {{ ref('rating_rows') }} AS ratings
    LEFT JOIN {{ ref('dates') }} AS dates ON ratings.turn = dates.date_text
    WHERE ratings.unit IS NOT NULL AND ratings.rater IS NOT NULL AND ratings.value IS NOT NULL
    GROUP BY ratings.unit, ratings.rater
)

SELECT
    unit,
    rater,
    value,
    row_number() OVER (
        PARTITION BY unit ORDER BY turn_number, turn_day, turn_text, try_cast(rater AS DOUBLE), rater
    ) AS turn
FROM given
