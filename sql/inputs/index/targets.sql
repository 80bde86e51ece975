-- The code that each of an index's codes counts as: itself, or its ancestor at the level in use. A heading above that
-- level has no row. The level is that of the classification's full codes, or of the labelled ones, or the deepest.
{% if is_classified %}
SELECT listed.code, coalesce(own.full_code, arg_max(above.code, len(above.levels))) AS target
FROM {{ ref('listed') }} AS listed
LEFT JOIN {{ ref('full_codes') }} AS own ON listed.code = own.code
LEFT JOIN (SELECT code, unnest(levels[:-2]) AS head FROM {{ ref('listed') }}) AS heads
    ON listed.code = heads.code AND own.code IS NULL
LEFT JOIN (SELECT * FROM {{ ref('full_codes') }} WHERE code = full_code) AS above ON heads.head = above.code
GROUP BY listed.code, own.full_code
HAVING target IS NOT NULL
{% else %}
WITH used AS (
    SELECT
        code,
        code_depth(code, coalesce(listed.levels, shape_levels(code))) AS depth,
        coalesce(listed.is_group, TRUE) AS is_above
    FROM (SELECT DISTINCT code FROM {{ ref('labelled') }} WHERE code IS NOT NULL) AS given
    LEFT JOIN {{ ref('listed') }} AS listed USING (code)
),

in_use AS (SELECT if(avg(is_above::INTEGER) > 0.5, quantile_disc(depth, 0.5), NULL) AS usual_depth FROM used)

SELECT
    code,
    CASE
        WHEN code IN (SELECT used.code FROM used) THEN code
        WHEN depth >= usual_depth THEN if(depth = usual_depth, code, levels[usual_depth])
        WHEN NOT is_group THEN code
    END AS target
FROM {{ ref('listed') }} CROSS JOIN in_use
WHERE target IS NOT NULL
{% endif %}
