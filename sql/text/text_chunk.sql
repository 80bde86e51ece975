-- This chunk's adverts.
SELECT chunks.advert, source.*
FROM {{ ref('text_rows') }} AS source
INNER JOIN {{ ref('text_chunks') }} AS chunks ON source.rowid = chunks.row_id
WHERE {{ in_chunk }}
