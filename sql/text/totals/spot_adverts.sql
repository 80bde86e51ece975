-- Those adverts, as `adverts` has them.
SELECT (row_number() OVER (ORDER BY id))::INTEGER AS advert, rowid AS row_id, * FROM {{ ref('spot_rows') }}
