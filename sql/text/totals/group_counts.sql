-- The positive adverts of each group. The bounds count those whose whole interval, or any of it, reaches the threshold.
SELECT
    place,
    value,
    count(*) AS adverts,
    count(*) FILTER (probability >= {{ threshold }}) AS positive,
    count(*) FILTER (lower >= {{ threshold }}) AS lower,
    count(*) FILTER (upper >= {{ threshold }}) AS upper,
    count(*) FILTER (probability >= {{ threshold }} AND has_title_words) AS with_title_words
FROM (SELECT *, unnest(groups) AS value, unnest(range(len(groups))) AS place FROM {{ ref('counted') }}) AS spread
GROUP BY place, value
