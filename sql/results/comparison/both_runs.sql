-- Each posting's code in two runs.
SELECT
    id,
    cut_before.cut_code AS code_before,
    cut_after.cut_code AS code_after,
    earlier.method AS method_before,
    later.method AS method_after,
    earlier.method IS NOT NULL AND later.method IS NOT NULL AND (code_before IS DISTINCT FROM code_after) AS is_changed
FROM {{ ref('before_rows') }} AS earlier
FULL JOIN {{ ref('after_rows') }} AS later USING (id)
LEFT JOIN {{ ref('code_levels') }} AS cut_before ON earlier.code = cut_before.code
LEFT JOIN {{ ref('code_levels') }} AS cut_after ON later.code = cut_after.code
