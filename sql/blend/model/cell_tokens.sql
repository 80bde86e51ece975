-- How many of a cell's postings have each token. This is the only pass over the labelled postings' evidence.
SELECT cell_id, kind, token, count(*)::INTEGER AS m
FROM {{ ref('tokens') }}
GROUP BY cell_id, kind, token
