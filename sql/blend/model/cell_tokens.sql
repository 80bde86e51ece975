-- How many of a cell's adverts have each token. Skills go by their numbers, and other tokens by their text.
SELECT cell_id, 'skill' AS kind, NULL::VARCHAR AS token, skill_id, count(*)::INTEGER AS m
FROM (SELECT cell_id, unnest(skill_ids) AS skill_id FROM {{ ref('source') }} WHERE {{ in_part('cell_id') }}) AS carried
GROUP BY cell_id, skill_id
UNION ALL
SELECT cell_id, kind, token, NULL, count(*)::INTEGER
FROM {{ ref('tokens') }}
GROUP BY cell_id, kind, token
