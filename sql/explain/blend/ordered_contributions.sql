-- All contributions to the likely codes. Those that raise a code most above the other likely codes' mean come first.
SELECT code, kind, token, weight
FROM (
    SELECT
        *,
        weight - (sum(to_units(weight)) OVER (PARTITION BY kind, token) / 1e12 - weight)
        / (SELECT greatest(count(*) - 1, 1) FROM {{ ref('likely') }}) AS contrast
    FROM {{ ref('contributions') }} INNER JOIN {{ ref('likely') }} USING (code)
) AS contrasted
ORDER BY place ASC, kind = 'calibration' ASC, contrast DESC, kind ASC, token ASC
