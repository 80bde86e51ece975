-- A neighbour as one number: the more similar is larger and, among equals, the smaller id.
-- The Jaccard similarity is kept in 31 bits, which tell apart all fractions of up to 20,000 skills.
CREATE MACRO neighbour_key(shared, both_sizes, neighbour) AS
((shared / (both_sizes - shared) * 2147483648)::BIGINT * 2147483648) | xor(neighbour, 2147483647);

-- The neighbour's id in a key.
CREATE MACRO key_neighbour(packed) AS
xor(packed & 2147483647, 2147483647)::INTEGER;

-- How many skills two sets share at a key's similarity, given the sum of their sizes. It errs by under 10^-5.
CREATE MACRO key_shared(packed, both_sizes) AS
both_sizes * (packed >> 31) / (2147483648 + (packed >> 31));

-- The place of the lowest bit that is set, from 1.
CREATE MACRO lowest_lane(bits) AS
bit_count(xor(bits, bits - 1));

-- Every bit set if no lane is, and otherwise none: a test without a branch.
CREATE MACRO all_ones_if_zero(bits) AS
(bits - 1) >> 63;

-- Adding three bits gives this bit ...
CREATE MACRO sum_bit(one, two, three) AS
xor(xor(one, two), three);

-- ... and carries this one to the next binary digit.
CREATE MACRO carry_bit(one, two, three) AS
(one & two) | (xor(one, two) & three);

-- A neighbour's vote in k-NN: its similarity, times the boost if it is in the posting's sector.
CREATE MACRO vote_weight(closeness, is_in_sector, boost) AS
closeness * if(is_in_sector, boost, 1);
