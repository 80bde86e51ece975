-- The sum of four features times their weights.
CREATE MACRO weighed(features, weights) AS
features.a * weights.a + features.b * weights.b + features.c * weights.c + features.d * weights.d;

-- The method of a posting that needs no model, from the id of its review.
CREATE MACRO given_method(review_id) AS
if(review_id IS NULL, 'given', 'reviewed');

-- Whether an imputed row needs review: the model found no code for it, or was not sure enough.
CREATE MACRO wants_review(found, sureness, threshold) AS
found IS NULL OR sureness < threshold;
