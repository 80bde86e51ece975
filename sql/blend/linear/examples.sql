-- The sample's tokens, once for each model: the final one, and that of each fold which does not hold the advert out.
SELECT
    (tokens.draw // 7 % {{ n_batches }})::TINYINT AS batch,
    pair_key(scopes.scope_id, tokens.posting_id) AS example,
    tokens.code_id AS true_id,
    pair_key(scopes.scope_id, tokens.token_id) AS scope_token,
    tokens.scale
FROM {{ ref('token_ids') }} AS tokens
INNER JOIN (SELECT * FROM {{ ref('blend_scopes') }} WHERE level = 'all') AS scopes
    ON tokens.held_in IS DISTINCT FROM scopes.left_out
SEMI JOIN {{ ref('starting_weights') }} AS known ON pair_key(scopes.scope_id, tokens.token_id) = known.scope_token
ORDER BY batch, example
