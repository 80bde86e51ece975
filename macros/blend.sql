-- A share to the fourth power, rounded so that sums of them do not depend on their order.
CREATE MACRO fourth_power(val) AS
on_grid((val * val) * (val * val), 16384e0);

-- The peak of some shares, from the sum of their fourth powers: a soft maximum, on a log scale that starts at 2%.
CREATE MACRO peak_of(val) AS
ln(1 + sqrt(sqrt(val)) / 0.02);

-- One small number for a kind of token and the scope in which it is read, which is quicker to compare than its name.
CREATE MACRO source_of(kind_number, in_wide) AS
(2 * kind_number + in_wide::INTEGER)::SMALLINT;

-- A number of skills on a scale that is 0 for none, and 1 at nine.
CREATE MACRO skill_length(n) AS
sqrt(least(n, 100)) / 3;

-- A score, to 2^-36, and a code as one number. The larger key has the higher score, or else the smaller code.
CREATE MACRO score_key(val, code_number) AS
floor(least(greatest(val, -2000), 2000) * 68719476736e0)::BIGINT * 65536 + (65535 - code_number);

-- The code's number in a score_key.
CREATE MACRO key_code(val) AS
(65535 - (val & 65535))::INTEGER;

-- The probability of the score in a score_key, given the ln of all the odds.
CREATE MACRO key_probability(val, ln_odds) AS
exp(-abs((val >> 16) / 68719476736e0 - ln_odds));

-- The method of a posting that blend coded, from the level of its near scope.
CREATE MACRO blend_method(its_level, has_groups) AS
CASE
    WHEN its_level = 'index' THEN 'blend_index'
    WHEN its_level = 'group' OR NOT has_groups THEN 'blend'
    WHEN its_level = 'parent' THEN 'blend_parent'
    ELSE 'blend_global'
END;
