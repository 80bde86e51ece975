-- How many of a cell's adverts have each token, by its number.
SELECT cell_id, {{ kind_ids['skill'] }}::SMALLINT AS kind_id, skill_id AS token_id, m
FROM {{ ref('cell_tokens') }}
WHERE skill_id IS NOT NULL
UNION ALL
SELECT cell_id, kind_id, token_id, m
FROM {{ ref('cell_tokens') }} INNER JOIN {{ ref('blend_tokens') }} USING (kind, token)
