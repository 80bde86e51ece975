-- Those adverts, as `text_adverts` has them.
SELECT (row_number() OVER (ORDER BY id))::INTEGER AS advert, rowid AS row_id, * FROM {{ ref('text_spot_rows') }}
