-- One row of `advert_rows` for each id, with a number in the order of the ids.
-- Of the rows of a repeated id, the first in the order of the columns `prefer` is kept, a value before a gap.
WITH repeated AS (
    SELECT id FROM {{ ref('advert_rows') }}
    GROUP BY id
    HAVING count(*) > 1
),

kept AS (
    SELECT single.rowid AS row_id, single.id
    FROM {{ ref('advert_rows') }} AS single
    ANTI JOIN repeated ON single.id = repeated.id
    WHERE single.id IS NOT NULL
    UNION ALL
    SELECT several.rowid AS row_id, several.id
    FROM {{ ref('advert_rows') }} AS several
    SEMI JOIN repeated ON several.id = repeated.id
    QUALIFY row_number() OVER (
        PARTITION BY several.id
        ORDER BY {% for name in prefer %}several.{{ name | identifier }} NULLS LAST, {% endfor %}several.id
    ) = 1
)

SELECT row_id, id, (row_number() OVER (ORDER BY id))::INTEGER AS advert
FROM kept
