-- The codes that people have reviewed, one for each id.
SELECT
    id,
    CASE
        WHEN min(code) = max(code) THEN min(code)
        ELSE error(format('sqlcoder: posting {} was reviewed as both {} and {}. Keep one.', id, min(code), max(code)))
    END AS code
FROM {{ ref('picked_reviews') }} AS picked
WHERE id IS NOT NULL AND unless_missing(picked.code) IS NOT NULL
GROUP BY id
