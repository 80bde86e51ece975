-- The adverts that are scored again to check saved predictions, in the shape of `adverts`.
SELECT (row_number() OVER (ORDER BY id))::INTEGER AS advert, rowid AS row_id, * FROM {{ ref('spot_rows') }}
