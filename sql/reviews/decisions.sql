-- One decision for each posting. It is of a sample if its row suggested no code, and its posting was drawn for one,
-- as nearly all of such rows were. A doubtful sheet that was cut down has drawn postings only by chance.
WITH marked AS (
    SELECT id, min(decision) AS decision, NOT bool_and(has_suggestion) AS is_blind, bool_or(is_drawn) AS is_drawn
    FROM (
        SELECT *, id IN (SELECT drawn.id FROM {{ ref('drawn') }} AS drawn) AS is_drawn FROM {{ ref('understood') }}
    ) AS written
    GROUP BY id
)

SELECT
    id,
    decision,
    if(is_blind AND is_drawn AND avg(is_drawn::INTEGER) OVER (PARTITION BY is_blind) >= 0.9, 'sample', {{ origin }})
        AS origin
FROM marked
