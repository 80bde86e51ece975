-- The neighbours that voted for each likely code, the nearest first.
SELECT code, 'neighbour' AS kind, voters.id AS token, voters.vote AS weight
FROM {{ ref('voters') }} AS voters INNER JOIN {{ ref('likely') }} AS likely USING (code)
ORDER BY likely.place, voters.nearness
