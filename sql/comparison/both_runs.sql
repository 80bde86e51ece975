-- Each posting of the period, with its code in two runs and with why its part in the totals has changed.
-- One that is in another cell now has left the first, and is new in the second.
SELECT
    id,
    cut_before.cut_code AS code_before,
    cut_after.cut_code AS code_after,
    earlier.method AS method_before,
    later.method AS method_after,
    earlier.method IS NOT NULL AND later.method IS NOT NULL AND (code_before IS DISTINCT FROM code_after) AS is_changed,
    CASE
        WHEN earlier.cell_id IS DISTINCT FROM later.cell_id THEN 'moved'
        WHEN
            (earlier.kind, earlier.code, earlier.confidence)
            IS NOT DISTINCT FROM (later.kind, later.code, later.confidence) THEN 'same'
        WHEN later.kind IN ('reviewed', 'edited') THEN 'reviews'
        WHEN later.kind = 'given' THEN 'vendor'
        WHEN earlier.kind IN ('reviewed', 'edited') THEN 'reviews'
        WHEN earlier.kind = 'given' THEN 'vendor'
        WHEN (earlier.kind, later.kind) IN (('open', 'within'), ('within', 'open')) THEN 'vendor'
        ELSE 'recoding'
    END AS status
FROM (SELECT * FROM {{ ref('before_rows') }} WHERE is_inside) AS earlier
FULL JOIN (SELECT * FROM {{ ref('after_rows') }} WHERE is_inside) AS later USING (id)
LEFT JOIN {{ ref('cuts') }} AS cut_before ON earlier.code = cut_before.code
LEFT JOIN {{ ref('cuts') }} AS cut_after ON later.code = cut_after.code
