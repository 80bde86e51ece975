-- How many adverts each filter drops, and how many it leaves.
WITH drops AS (
    SELECT
        steps.place,
        steps.step,
        (SELECT count(*) FROM {{ ref('verdicts') }} AS adverts WHERE adverts.failed = steps.place) AS dropped
    FROM (SELECT unnest({{ names }}) AS step, unnest(range(len({{ names }}))) AS place) AS steps
)

SELECT
    step,
    dropped,
    ((SELECT count(*) FROM {{ ref('verdicts') }}) - sum(dropped) OVER (ORDER BY place))::BIGINT AS remaining
FROM drops
ORDER BY place
