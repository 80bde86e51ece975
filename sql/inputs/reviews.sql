-- The codes that people have reviewed, one for each id. A placeholder is no review.
-- One that is no full code of the classification stands, but is not `is_valid`, which keeps it from being learned.
WITH decided AS (
    SELECT picked.id, coalesce(given.code, given.val) AS decision, given.code IS NOT NULL AS is_full
    FROM {{ ref('picked_reviews') }} AS picked
    INNER JOIN {{ ref('given_codes') }} AS given ON picked.code = given.spelling
    INNER JOIN {{ ref('judged_codes') }} AS judged ON picked.code = judged.spelling
    WHERE picked.id IS NOT NULL AND judged.code IS NOT NULL
)

SELECT
    id,
    CASE
        WHEN min(decision) = max(decision) THEN min(decision)
        ELSE error(format(
                'sqlcoder: posting {} was reviewed as both {} and {}. Keep one.', id, min(decision), max(decision)
            ))
    END AS code,
    bool_and(is_full) AS is_valid
FROM decided
GROUP BY id
