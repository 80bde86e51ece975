-- Each token's features in each scope that is read. A wide scope has only the codes for which the token stands out.
-- `fitted` is its weight in the linear model, which all adverts share.
SELECT
    scopes.scope_id,
    features.kind_id,
    features.token_id,
    features.code_id,
    features.lift,
    features.share,
    features.profile,
    coalesce(linear.weight, 0) AS fitted
FROM {{ ref('token_features') }} AS features
INNER JOIN {{ ref('read_scopes') }} AS scopes ON features.scope_id = scopes.counted_in
LEFT JOIN {{ ref('linear_weights') }} AS linear
    ON pair_key(features.scope_id, features.token_id) = linear.scope_token AND features.code_id = linear.code_id
WHERE scopes.reach = 'near' OR features.stands_out
