-- The four weights of each source of evidence, for each level of near scope.
SELECT near_level, source::SMALLINT AS source, a, b, c, d
FROM (SELECT unnest({{ weights }}, recursive := TRUE)) AS fitted
