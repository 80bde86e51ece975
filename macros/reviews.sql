-- A decision that is no code, as people write it: 'cannot tell' or 'withdrawn'. NULL for anything else.
CREATE MACRO verdict_of(val) AS
CASE
    WHEN regexp_replace(lower(val), '[^\pL\pN]', '', 'g') IN ('cannottell', 'canttell') THEN 'cannot tell'
    WHEN lower(val) IN ('withdraw', 'withdrawn') THEN 'withdrawn'
END;

-- Whether a stored decision is a code.
CREATE MACRO is_code(val) AS
val NOT IN ('cannot tell', 'withdrawn');

-- A text as a reviewer reads it: on one line, without HTML, and cut short.
CREATE MACRO readable(val) AS
left(single_spaced(regexp_replace(left(val, 20000), '(?is)' || tag_pattern() || '|&nbsp;', ' ', 'g')), 3000);

-- A posting's hash with the last 16 bits of another number.
CREATE MACRO with_seal(digest, seal) AS
digest - digest % 65536 + seal % 65536;

-- A posting's hash whose last 16 bits tell the code that it was given, so that an edit of the code can be found.
CREATE MACRO sealed(digest, its_code) AS
with_seal(digest, stable_hash(coalesce(its_code, '')));

-- A posting's place in the random order of a run's sample. It goes by the run's input and model, not by its number.
CREATE MACRO sample_draw(its_run, its_id) AS
stable_hash(concat(string_split(its_run, '-')[-1], ':', its_id));

-- The confidence under which a row needs review, given the one that `reaches` any wanted accuracy. No row reaches 2.
CREATE MACRO review_threshold(lowest, wanted, reaches) AS
greatest(coalesce(lowest, 0), if(wanted IS NULL, 0, coalesce(reaches, 2)))::DOUBLE;

-- The method of a posting that needs no model, from the id of its review.
CREATE MACRO given_method(review_id) AS
if(review_id IS NULL, 'given', 'reviewed');

-- Whether an imputed row needs review: the model found no code for it, or was not sure enough.
CREATE MACRO wants_review(found, sureness, threshold) AS
found IS NULL OR sureness < threshold;
