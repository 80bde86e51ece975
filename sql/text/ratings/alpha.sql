-- Krippendorff's alpha: one minus the disagreement within units over that expected among all the values.
-- "Not enough information" is a missing value, and a unit with one value cannot be paired. Alpha is NULL if nothing
-- varies. Distances are scaled to at most 1, which leaves alpha as it is and lets them add up as whole numbers.
WITH pairable AS (
    SELECT
        unit,
        coalesce(try_cast(value AS DOUBLE), rating_rank(value)) AS amount,
        coalesce(amount::VARCHAR, lower(value)) AS category,
        count(*) OVER (PARTITION BY unit) AS n_in_unit
    FROM {{ ref('ratings') }}
    WHERE NOT is_undecided(value) AND (turn <= 2 OR NOT {{ first_two }})
    QUALIFY n_in_unit > 1
),

categories AS (
    SELECT
        category,
        count(*) AS n,
        -- The ordinal distance is the interval distance between mid-ranks.
        if({{ level }} = 'ordinal', sum(count(*)) OVER (ORDER BY amount) - count(*) / 2, amount) AS place
    FROM pairable
    GROUP BY category, amount
),

distances AS NOT MATERIALIZED (
    SELECT
        one.category,
        other.category AS other_category,
        one.n * other.n AS n_pairs,
        to_units(CASE {{ level }}
            WHEN 'nominal' THEN 1
            WHEN 'ratio' THEN ((one.place - other.place) / (one.place + other.place)) ** 2
            ELSE ((one.place - other.place) / (SELECT max(place) - min(place) FROM categories)) ** 2
        END)::HUGEINT AS distance
    FROM categories AS one
    INNER JOIN categories AS other ON one.category <> other.category
),

observed AS (
    SELECT sum(distances.distance // (one.n_in_unit - 1)) AS disagreement
    FROM pairable AS one
    INNER JOIN pairable AS other ON one.unit = other.unit
    INNER JOIN distances ON one.category = distances.category AND other.category = distances.other_category
)

SELECT
    if({{ first_two }}, 'first two', 'all') AS raters,
    count(DISTINCT unit) AS units,
    count(*) AS ratings,
    1 - (count(*) - 1) * coalesce((FROM observed), 0) / (SELECT sum(n_pairs * distance) FROM distances) AS alpha
FROM pairable
