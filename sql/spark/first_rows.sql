-- A piece's first likely codes. The first of all pieces are among them.
SELECT *, {{ home }} AS home FROM {{ ref('named_likely') }}
ORDER BY posting_id ASC, probability DESC, code ASC
LIMIT {{ size }}
