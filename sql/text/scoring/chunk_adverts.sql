-- This chunk's adverts.
SELECT chunks.advert, source.*
FROM {{ ref('advert_rows') }} AS source
INNER JOIN {{ ref('chunks') }} AS chunks ON source.rowid = chunks.row_id
WHERE {{ in_chunk }}
