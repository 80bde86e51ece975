-- A number for each token but the skills, whose own numbers are smaller.
SELECT (1000000000 + row_number() OVER (ORDER BY kind, token))::INTEGER AS token_id, kinds.kind_id, kind, token
FROM (SELECT DISTINCT kind, token FROM {{ ref('counted') }} WHERE kind <> 'skill') AS seen
INNER JOIN {{ ref('blend_kinds') }} AS kinds USING (kind)
