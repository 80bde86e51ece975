-- The distinct adverts, with the columns that were read.
SELECT kept.advert, kept.row_id, source.*
FROM {{ ref('advert_rows') }} AS source
INNER JOIN {{ ref('advert_index') }} AS kept ON source.rowid = kept.row_id
