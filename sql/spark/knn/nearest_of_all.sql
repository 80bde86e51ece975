-- Each query's neighbours in its whole pool: the best of those in its slices. A tie goes to the smaller id.
WITH asked AS NOT MATERIALIZED (SELECT * FROM {{ ref('found') }} SEMI JOIN {{ ref('to_code') }} USING (posting_id))

SELECT * FROM asked WHERE neighbour_id IS NULL
UNION ALL
SELECT * EXCLUDE (place) REPLACE (place::INTEGER AS nearness)
FROM (
    SELECT *, row_number() OVER (PARTITION BY posting_id ORDER BY similarity DESC, neighbour_id ASC) AS place
    FROM asked
    WHERE neighbour_id IS NOT NULL
) AS ranked
WHERE place <= n_wanted
