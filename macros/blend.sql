-- The sum of four features times their weights.
CREATE MACRO weighed(features, weights) AS
features.a * weights.a + features.b * weights.b + features.c * weights.c + features.d * weights.d;

-- Whether a row of the result needs review: a model found no code for it, or was not sure enough.
CREATE MACRO wants_review(found, sureness, model, threshold) AS
model IS NOT NULL AND (found IS NULL OR sureness < threshold);
