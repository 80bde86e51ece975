-- One decision for each posting. It is of a sample if the posting was drawn for one, and its row suggested no code.
SELECT
    id,
    min(decision) AS decision,
    if(NOT bool_and(has_suggestion) AND is_drawn, 'sample', {{ origin }}) AS origin
FROM (
    SELECT *, id IN (SELECT drawn.id FROM {{ ref('drawn') }} AS drawn) AS is_drawn FROM {{ ref('understood') }}
) AS written
GROUP BY id, is_drawn
