-- A title's distinct words, without accents. Only its first 30 count.
CREATE MACRO title_words(val) AS
list_sort(list_distinct(cut_words(
    text_words(strip_accents(translate(replace(lower(left(val, 1000)), 'ß', 'ss'), 'łøđı', 'lodi')))[:30], 40
)));

-- A word's runs of three and of four letters. A space marks its start and its end.
CREATE MACRO letter_runs(val) AS
list_distinct(
    list_transform(range(1, length(val) + 1), lambda place: substring(' ' || val || ' ', place, 3))
    || list_transform(range(1, length(val)), lambda place: substring(' ' || val || ' ', place, 4))
);

-- How many letters two words share at their start.
CREATE MACRO shared_start(one, other) AS
len(list_filter(range(1, least(length(one), length(other)) + 1), lambda size: left(one, size) = left(other, size)));

-- How much two words of these lengths look like forms of one, as cuoco and cuochi do, by their shared start.
CREATE MACRO form_likeness(n_shared, shorter, longer) AS
if(n_shared >= 4 OR (n_shared = 3 AND longer <= 4), sqrt(n_shared / longer) * n_shared / shorter, 0);

-- The weight of something that `n` of an index's `n_all` codes have.
CREATE MACRO rarity_of(n, n_all) AS
ln((n_all + 1) / (n + 1)) + 1;

-- The titles in "cuoco/cuoca". A slash parts titles only if they have equally many words, and none may be a mere
-- ending, as in "operatore/trice": a part has over five letters, or over three and the first part's initial.
CREATE MACRO slashed_forms(val) AS
if(
    contains(val, '/') AND list_bool_and(list_transform(
        string_split(val, '/'), lambda part: length(trim(part)) > if(lower(trim(part)[1]) = lower(trim(val)[1]), 3, 5)
    ))
    AND list_unique(list_transform(string_split(val, '/'), lambda part: len(text_words(part)))) = 1,
    string_split(val, '/'), [val]
);

-- What an expert says for a code: the ln of its odds against a code that the expert does not list. `odds` is its
-- probability over that of "none of these", which 2,500 codes share, so that one set of weights suits any index.
CREATE MACRO lift_of(odds) AS
ln(1 + odds * 2500);

-- A code with each digit as 9, which codes of one classification and level have in common.
CREATE MACRO code_pattern(val) AS
regexp_replace(regexp_replace(val, '\pL[\pL ]*', 'a', 'g'), '\d', '9', 'g');

-- A value under 64, to 2^-30, and an entry as one number. The larger key has the higher value, or else the first entry.
CREATE MACRO value_key(val, entry_number) AS
(val * 1073741824e0)::BIGINT * 16777216 + (16777215 - entry_number);

-- The entry in a value_key.
CREATE MACRO key_entry(val) AS
(16777215 - (val & 16777215))::INTEGER;

-- The value in a value_key.
CREATE MACRO key_value(val) AS
(val >> 24) / 1073741824e0;

-- A value and a share as one number, so that the maximum carries the share of the highest value.
CREATE MACRO share_key(val, its_share) AS
(val * 1073741824e0)::BIGINT * 16777216 + (its_share * 8388608e0)::BIGINT;

-- The share in a share_key.
CREATE MACRO key_share(val) AS
(val & 16777215) / 8388608e0;
