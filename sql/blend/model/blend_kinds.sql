-- The kinds of token. A posting has one token of a kind that `is_single`. `emphasis` is its part in the linear model.
SELECT kind_id::SMALLINT AS kind_id, kind, is_single, emphasis
FROM (SELECT unnest({{ kinds }}, recursive := TRUE)) AS listed
