-- The postings to score, with what their neighbours say.
SELECT asks.*, asks.near_id AS pool_name, found.neighbour_features
FROM {{ ref('asks') }} AS asks
LEFT JOIN {{ ref('neighbour_features') }} AS found ON asks.posting_id = found.posting_id
