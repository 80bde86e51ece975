-- The tiles, dealt to pieces of about equal cost.
SELECT
    row_number() OVER in_order::INTEGER AS tile_id,
    * EXCLUDE (place, cost),
    place % member_slices AS member_slice,
    place // member_slices AS query_slice,
    floor({{ n_pieces }} * (sum(cost) OVER in_order - cost / 2) / sum(cost) OVER ())::INTEGER AS piece
FROM {{ ref('tile_costs') }}
WINDOW in_order AS (ORDER BY pool_name, place)
