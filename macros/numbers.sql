-- A number as a whole count of 10^-12. Whole numbers add up the same in any order, and doubles do not.
CREATE MACRO to_units(val) AS
(val * 1e12)::BIGINT;

-- The sum of numbers below 9 million, the same whatever the order of the rows.
CREATE MACRO steady_sum(val) AS
sum(to_units(val))::DOUBLE / 1e12;

-- A steady_sum as an exact decimal, so that the sums of parts add up to that of the whole.
CREATE MACRO partial_sum(val) AS
sum(to_units(val))::DECIMAL(25, 0) * 0.000000000001;

-- A steady_sum in billionths, for numbers of postings up to 9 billion.
CREATE MACRO count_sum(val) AS
sum((val * 1e9)::BIGINT)::DOUBLE / 1e9;

-- A steady_sum in millionths, for numbers up to 9 million million.
CREATE MACRO wide_sum(val) AS
sum((val * 1e6)::BIGINT)::DOUBLE / 1e6;

-- A number as a decimal, whose sums do not depend on their order. It is slower than to_units, and holds up to 10^23.
CREATE MACRO exact(val) AS
val::DECIMAL(38, 15);

-- The sum of large and small numbers alike, the same whatever the order of the rows.
CREATE MACRO exact_sum(val) AS
sum(exact(val))::DOUBLE;

-- A ratio, which is 0 where there is nothing to divide by.
CREATE MACRO ratio_of(above, below) AS
if(below > 0, above::DOUBLE / below::DOUBLE, 0);

-- A double rounded to 2^-52 of `bound`, a power of two. While their sum stays under the bound, such doubles add up
-- exactly, in any order, and faster than whole numbers do.
CREATE MACRO on_grid(val, bound) AS
(val + 1.5 * bound) - 1.5 * bound;

-- Two numbers below 2^31 as one, which joins and groups faster than the two.
CREATE MACRO pair_key(high, low) AS
high::BIGINT * 2147483648 | low;

-- The first number of a pair_key.
CREATE MACRO high_of(val) AS
(val >> 31)::INTEGER;

-- The second number of a pair_key.
CREATE MACRO low_of(val) AS
(val & 2147483647)::INTEGER;

-- Whether a sample of this share takes the row that has this stable_hash.
CREATE MACRO in_sample(val, wanted) AS
val // 1048576 % 1000000 < 1000000 * wanted;

-- The value that stands in `vals` where `wanted` stands in `keys`, if it does.
CREATE MACRO value_of(wanted, keys, vals, otherwise) AS
coalesce(vals[list_position(keys, wanted)], otherwise);

-- Whether an even stride that keeps `cap` of `total` sorted rows keeps the one at `place`, counted from 0.
-- The stride keeps the places floor(i (total - 1) / (cap - 1)).
CREATE MACRO in_stride(place, total, cap) AS
CASE
    WHEN cap IS NULL OR total <= cap THEN TRUE
    WHEN cap = 1 THEN place = 0
    ELSE (place * (cap::BIGINT - 1) + total - 2) // (total - 1) * (total - 1) // (cap::BIGINT - 1) = place
END;
