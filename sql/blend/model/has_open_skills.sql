-- Whether rare skills are common enough for the words in their names to help: over 1% of skill rows.
SELECT coalesce(sum(n) FILTER (n < 20) / sum(n) > 0.01, FALSE) AS is_open
FROM (
    SELECT count(*) AS n
    FROM (SELECT unnest(skill_ids) AS skill_id FROM {{ ref('adverts') }}) AS carried GROUP BY skill_id
) AS counts
