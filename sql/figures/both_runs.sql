-- Each posting's code in two runs.
SELECT
    id,
    if({{ level }} IS NULL, earlier.code, cp_level(earlier.code, {{ level }}::INTEGER)) AS code_before,
    if({{ level }} IS NULL, later.code, cp_level(later.code, {{ level }}::INTEGER)) AS code_after,
    earlier.method AS method_before,
    later.method AS method_after,
    earlier.method IS NOT NULL AND later.method IS NOT NULL AND (code_before IS DISTINCT FROM code_after) AS is_changed
FROM {{ ref('before_rows') }} AS earlier
FULL JOIN {{ ref('after_rows') }} AS later USING (id)
