-- Each listed code with the full code that it counts as: itself, or its ancestor at the level in use. A group above
-- that level has none. The level in use is that of the model's codes, or of most labelled postings, or the deepest.
WITH listed AS (
    SELECT listed.*, given.n, given.is_learned
    FROM {{ ref('classification') }} AS listed
    INNER JOIN {{ ref('judged_codes') }} AS given ON listed.code = given.code
),

in_use AS (
    SELECT depth AS usual_depth FROM listed
    GROUP BY depth
    ORDER BY sum(is_learned::INTEGER) DESC, sum(n) DESC, depth DESC
    LIMIT 1
)

SELECT DISTINCT
    code,
    levels,
    CASE
        WHEN depth < usual_depth AND is_group THEN NULL
        WHEN depth > usual_depth AND levels[usual_depth] IN (SELECT up.code FROM listed AS up WHERE up.is_group)
            THEN levels[usual_depth]
        ELSE code
    END AS full_code
FROM listed CROSS JOIN in_use
