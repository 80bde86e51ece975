-- Each posting's skills and its other known tokens, by number.
SELECT
    {{ keys }},
    {{ kind_ids['skill'] }}::SMALLINT AS kind_id,
    1 / sqrt(len(skill_ids)) AS scale,
    unnest(skill_ids) AS token_id
FROM {{ ref('source') }}
WHERE {{ in_part('cell_id') }}
UNION ALL
SELECT {{ keys }}, kind_id, scale, token_id
FROM {{ ref('tokens') }} INNER JOIN {{ ref('blend_tokens') }} USING (kind, token)
