-- The levels of each code, from the classification or else from its shape. They are NULL if neither tells.
-- `cut_code` is the code cut to a level. It stays as it is if no level is wanted, or if it has none.
SELECT
    code,
    coalesce(listed.levels, shape_levels(code)) AS levels,
    listed.code IS NOT NULL AS is_listed,
    coalesce(level_of(coalesce(listed.levels, shape_levels(code)), {{ cut_to }}::INTEGER), code) AS cut_code
FROM (SELECT DISTINCT code FROM {{ ref('source') }} WHERE code IS NOT NULL) AS codes
LEFT JOIN {{ ref('classification') }} AS listed USING (code)
