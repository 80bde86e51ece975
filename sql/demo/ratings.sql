-- Three simulated raters, who sometimes err or cannot tell. The third sees most of the adverts that split the others.
WITH opinions AS (
    SELECT
        id,
        n,
        turn,
        CASE
            WHEN chance(n * 3 + turn, 'unsure') < 0.04 THEN 'not enough information'
            WHEN is_software = (chance(n * 3 + turn, 'slip') < 0.04) THEN 'none'
            WHEN mix + 0.2 * chance(n * 3 + turn, 'degree') > 0.65 THEN 'most'
            ELSE 'some'
        END AS value
    FROM {{ ref('advert_draws') }}
    CROSS JOIN range(1, 4) AS turns (turn)
    WHERE n <= {{ n_rated }}
)

SELECT id AS unit, 'rater ' || turn AS rater, value
FROM opinions
QUALIFY turn < 3 OR (
        chance(n, 'seen again') < 0.9
        AND count(DISTINCT replace(value, 'most', 'some')) FILTER (turn < 3) OVER (PARTITION BY id) > 1
    )
ORDER BY unit, rater
