-- How much of each gap is real: the part on the line, and of the rest a share by its variance against the noise.
-- That variance is larger by any `excess` of a telling gap, as a few codes differ much more than the others.
-- `variance` is what stays unknown. For it, the scatter is one standard error larger. In a cell without given codes
-- it is at least 0.02, and the slope may be off by a half more.
WITH weighed AS (
    SELECT
        *,
        gap - slope * tilt AS own_gap,
        scatter_of_gaps * gap_size(doubt) AS usual,
        if(is_telling, greatest(own_gap * own_gap - 6 * (noise + usual), 0), 0) AS excess,
        coalesce((usual + excess) / (usual + excess + noise), 0) AS share_real,
        (scatter_of_gaps + scatter_error) * gap_size(doubt) + excess AS cautious,
        slope * tilt + share_real * own_gap AS move,
        slope_variance * ((1 - share_real) * tilt) ** 2 + coalesce(
            cautious * noise / (cautious + noise), greatest(cautious, 0.02 * gap_size(doubt)) + 0.25 * tilt * tilt
        ) AS variance
    FROM {{ ref('gaps') }} CROSS JOIN {{ ref('gap_fit') }}
)

SELECT cell_id, code, total, move, variance, noise IS NOT NULL AS is_checked FROM weighed
