-- The linear model before its first step: the cosine with each code's profile, times `start`. It has a weight only
-- where a token stands out for a code. `strength` is the token's value in a posting, before the posting's own scale.
SELECT
    pair_key(features.scope_id, features.token_id) AS scope_token,
    features.code_id,
    kinds.emphasis * features.rarity AS strength,
    {{ start }} * kinds.emphasis * kinds.emphasis / {{ all_emphasis }} * features.profile AS weight,
    0e0 AS squares
FROM {{ ref('token_features') }} AS features
INNER JOIN {{ ref('blend_kinds') }} AS kinds ON features.kind_id = kinds.kind_id
WHERE
    features.stands_out AND kinds.emphasis > 0
    AND features.scope_id IN (SELECT scope_id FROM {{ ref('blend_scopes') }} WHERE level = 'all')
