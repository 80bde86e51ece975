-- Each code's total in two runs.
WITH paired AS (
    SELECT
        coalesce(earlier.code, later.code) AS code,
        coalesce(earlier.total, 0) AS total_before,
        coalesce(later.total, 0) AS total_after
    FROM {{ ref('before_totals') }} AS earlier
    FULL JOIN {{ ref('after_totals') }} AS later ON earlier.code IS NOT DISTINCT FROM later.code
)

SELECT *, total_after - total_before AS change FROM paired
ORDER BY abs(change) DESC, code ASC
