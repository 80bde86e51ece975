-- How much of each gap is real: the part on the line, and of the rest a share by its variance against the noise.
-- `variance` is what stays unknown. For it, the scatter is one standard error larger, and larger still for an outlier.
WITH weighed AS (
    SELECT
        *,
        gap - slope * tilt AS own_gap,
        scatter_of_gaps * gap_size(doubt) AS usual,
        (scatter_of_gaps + scatter_error) * gap_size(doubt) AS cautious,
        cautious + coalesce(greatest(own_gap * own_gap - 9 * (noise + cautious), 0), 0) AS widest,
        coalesce(usual / (usual + noise), 0) AS share_real
    FROM {{ ref('gaps') }} CROSS JOIN {{ ref('gap_fit') }}
)

SELECT
    cell_id,
    code,
    total,
    slope * tilt + share_real * own_gap AS move,
    coalesce(widest * noise / (widest + noise), widest) + slope_variance * ((1 - share_real) * tilt) ** 2 AS variance
FROM weighed
