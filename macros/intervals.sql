-- Student's t for a two-sided 95% interval: exact to two decimals.
CREATE MACRO t_95(df) AS
coalesce([12.706, 4.303, 3.182, 2.776][df], 1.96 + 2.373 / df + 2.823 / df ** 2 + 2.56 / df ** 3);

-- The lower end of Wilson's interval for a share among `total`, at `z` standard deviations.
CREATE MACRO wilson_lower(part, total, z) AS
(part + z * z / (2 * total) - z * sqrt(part * (1 - part) / total + z * z / (4 * total * total))) / (1 + z * z / total);

-- What the variance of a cell's own gap grows with: its doubt as a count's does, and its square as a share's does.
CREATE MACRO gap_size(val) AS
val * (val + 5);
