-- The weight of each feature of each kind of evidence, for each level of near scope.
-- A fold that is left out has weights of its own, which were fitted without it.
SELECT left_out::INTEGER AS left_out, near_level, evidence, feature, weight
FROM (
    SELECT
        left_out,
        near_level,
        unnest({{ evidence }}) AS evidence,
        unnest({{ features }}) AS feature,
        unnest(weights) AS weight
    FROM (SELECT unnest({{ sets }}, recursive := TRUE)) AS fitted
) AS spread
