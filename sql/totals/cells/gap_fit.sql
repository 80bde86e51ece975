-- One row: what the gaps say together, in the cells where two given codes or more are expected.
-- A gap is `slope` times the tilt, plus a part of the cell's own with the variance `scatter_of_gaps` times its size,
-- plus noise. The slope starts from 0 with a standard error of a half, and the scatter from 0 with one of a hundredth.
-- The gaps are clear if either is four standard errors above 0, or if one gap is six. For the scatter, they must also
-- exceed the noise by a fifth, as that is not known exactly.
WITH telling AS (
    SELECT *, gap_size(doubt) AS size, 1 / (noise + 0.02 * doubt * doubt) AS weight FROM {{ ref('gaps') }}
    WHERE is_telling
),

line AS (
    SELECT
        1 / (coalesce(exact_sum(weight * tilt * tilt), 0) + 4) AS slope_variance,
        greatest(slope_variance * coalesce(exact_sum(weight * tilt * gap), 0), 0) AS slope
    FROM telling
),

rest AS (
    SELECT
        coalesce(exact_sum(size * size / (noise + 0.05 * size) ** 2), 0) + 100 AS information,
        greatest(coalesce(exact_sum(size * ((gap - slope * tilt) ** 2 - noise) / (noise + 0.05 * size) ** 2), 0), 0)
        / information AS scatter_of_gaps,
        sqrt(2 * coalesce(exact_sum((size * noise / (noise + 0.05 * size) ** 2) ** 2), 0) + 1) / information
            AS scatter_error
    FROM telling CROSS JOIN line
)

SELECT
    slope,
    slope_variance,
    scatter_of_gaps,
    scatter_error,
    coalesce(
        slope > 4 * sqrt(slope_variance) OR (scatter_of_gaps > 4 * scatter_error AND mean_square > 1.2)
        OR largest_square > 36, FALSE
    ) AS is_clear
FROM line CROSS JOIN rest
CROSS JOIN (
    SELECT exact_sum(gap * gap / noise) / count(*) AS mean_square, max(gap * gap / noise) AS largest_square FROM telling
) AS sizes
