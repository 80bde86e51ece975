-- Each member in every tile of its slice. A capped pool has only those that are `kept`.
SELECT tiles.tile_id AS pool_name, pool.* EXCLUDE (pool_name), tiles.piece AS sqlcoder_piece
FROM {{ ref('pool') }} AS pool
INNER JOIN (SELECT DISTINCT pool_name, member_slices FROM {{ ref('tiles') }}) AS cuts ON pool.pool_name = cuts.pool_name
INNER JOIN {{ ref('tiles') }} AS tiles
    ON
        pool.pool_name = tiles.pool_name
        AND (scatter(pool.posting_id || '/') % cuts.member_slices::UBIGINT)::BIGINT = tiles.member_slice
{% if kept %}
LEFT JOIN {{ ref('kept') }} AS kept ON pool.pool_name = kept.pool_name AND pool.posting_id = kept.posting_id
WHERE NOT tiles.is_capped OR kept.posting_id IS NOT NULL
{% endif %}
