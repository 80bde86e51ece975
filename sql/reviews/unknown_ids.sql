-- The decided ids that neither the source, the result nor the history has. `meant` is an id that differs from one of
-- them in leading zeros alone.
WITH known AS NOT MATERIALIZED (
    SELECT id FROM {{ ref('postings') }}
    UNION ALL
    SELECT id FROM {{ ref('coded') }}
    UNION ALL
    SELECT id FROM {{ ref('history') }}
),

unknown AS MATERIALIZED (
    SELECT id, min(row_number) AS row_number FROM {{ ref('understood') }}
    WHERE id NOT IN (SELECT known.id FROM known SEMI JOIN {{ ref('understood') }} USING (id))
    GROUP BY id
)

SELECT unknown.id, unknown.row_number, min(padded.id) AS meant
FROM unknown LEFT JOIN (SELECT id FROM known WHERE starts_with(id, '0')) AS padded ON unknown.id = ltrim(padded.id, '0')
GROUP BY ALL
ORDER BY meant IS NULL, unknown.row_number, unknown.id
