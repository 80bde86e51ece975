-- A few of the adverts that have a saved prediction and one text, to be scored again.
WITH drawn AS (
    SELECT id FROM {{ ref('text_rows') }} SEMI JOIN {{ ref('text_saved_scores') }} USING (id)
    GROUP BY id
    ORDER BY count(*), stable_hash(id)
    LIMIT 200
)

SELECT * FROM (SELECT DISTINCT * FROM {{ source }} SEMI JOIN drawn USING (id)) AS texts
QUALIFY count(*) OVER (PARTITION BY id) = 1
