-- A few of the adverts that have a saved prediction and one text, to be scored again.
WITH drawn AS (
    SELECT id FROM {{ ref('advert_rows') }} SEMI JOIN {{ ref('saved_scores') }} USING (id)
    GROUP BY id
    ORDER BY count(*), stable_hash(id)
    LIMIT 200
)

SELECT * FROM (SELECT DISTINCT * FROM {{ ref('source') }} SEMI JOIN drawn USING (id)) AS texts
QUALIFY count(*) OVER (PARTITION BY id) = 1
