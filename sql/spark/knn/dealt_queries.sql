-- Each query in every tile of its slice, with the piece that is its `home`.
SELECT
    queries.* REPLACE (tiles.tile_id AS pool_name),
    {{ home }} AS home,
    tiles.member_slices = 1 AS sees_all,
    tiles.piece AS sqlcoder_piece
FROM {{ ref('queries') }} AS queries
INNER JOIN (SELECT DISTINCT pool_name, query_slices FROM {{ ref('tiles') }}) AS cuts
    ON queries.pool_name = cuts.pool_name
INNER JOIN {{ ref('tiles') }} AS tiles
    ON queries.pool_name = tiles.pool_name AND queries.posting_id % cuts.query_slices = tiles.query_slice
