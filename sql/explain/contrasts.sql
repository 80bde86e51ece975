-- For each likely code, the six tokens that raise its score most above the mean of the other likely codes'.
-- `said` has the `total` that each token adds to each code, and whether it `is_telling` enough to be shown.
WITH contrasted AS (
    SELECT
        *,
        total - (sum(to_units(total)) OVER (PARTITION BY kind, token) / 1e12 - total)
        / (SELECT greatest(count(*) - 1, 1) FROM {{ ref('likely') }}) AS weight
    FROM {{ ref('said') }} INNER JOIN {{ ref('likely') }} USING (code)
)

SELECT code, kind, token, weight
FROM contrasted
WHERE weight >= 0.005 AND is_telling
QUALIFY row_number() OVER (PARTITION BY place ORDER BY weight DESC, kind ASC, token ASC) <= 6
ORDER BY place ASC, weight DESC, kind ASC, token ASC
