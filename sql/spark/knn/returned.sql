-- The neighbours, on their way to their query's home. Only those from a slice of their pool need their id.
SELECT
    neighbours.* REPLACE (
        queries.id_at_home AS posting_id, if(queries.sees_all, NULL, neighbours.neighbour_id) AS neighbour_id
    ),
    queries.n_wanted::SMALLINT AS n_wanted,
    queries.home AS sqlcoder_piece
FROM {{ ref('neighbours') }} AS neighbours
INNER JOIN {{ ref('tile_queries') }} AS queries ON neighbours.posting_id = queries.posting_id
