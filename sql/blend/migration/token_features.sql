-- A format 1 model's features, with each token's number. It held a skill's number as text.
SELECT
    old.scope_id,
    kinds.kind_id,
    if(old.kind = 'skill', try_cast(old.token AS INTEGER), tokens.token_id) AS token_id,
    old.code_id,
    old.stands_out,
    old.lift,
    old.share,
    old.profile
FROM {{ ref('named_values') }} AS old
INNER JOIN {{ ref('blend_kinds') }} AS kinds ON old.kind = kinds.kind
LEFT JOIN {{ ref('blend_tokens') }} AS tokens ON old.kind = tokens.kind AND old.token = tokens.token
