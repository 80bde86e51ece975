-- A text cut at its spaces. Tags go first, as only they can hold a space. The pieces' words are the text's words.
CREATE MACRO spaced_pieces(val) AS
string_split(if(contains(val, '<'), regexp_replace(val, '(?is)' || tag_pattern(), ' ', 'g'), val), ' ');

-- A text column and one or two numbered words, as one number. A single word has 0 as its second.
CREATE MACRO packed_term(column_number, first_number, second_number) AS
(column_number::BIGINT * 134217728 + first_number) * 134217728 + second_number;

-- The first word's number in a packed_term.
CREATE MACRO first_word(val) AS
val // 134217728 % 134217728;

-- The second word's number in a packed_term.
CREATE MACRO second_word(val) AS
val % 134217728;

-- The entropy, in nats, of `n_all` rows of which `n_yes` are positive, times their number.
CREATE MACRO total_entropy(n_yes, n_all) AS
n_all * ln(greatest(n_all, 1)) - n_yes * ln(greatest(n_yes, 1)) - (n_all - n_yes) * ln(greatest(n_all - n_yes, 1));

-- The probability that belongs to a log of odds.
CREATE MACRO odds_to_probability(log_of_odds) AS
1 / (1 + exp(-greatest(log_of_odds, -100)));

-- A name without regard to letter case, accents, spacing or punctuation.
CREATE MACRO plain_name(val) AS
regexp_replace(strip_accents(lower(val)), '[^\pL\pN]+', '', 'g');

-- A rating on the study's scale: 0 for none, 1 for some, 2 for most.
CREATE MACRO rating_rank(val) AS
CASE plain_name(val) WHEN 'none' THEN 0 WHEN 'some' THEN 1 WHEN 'most' THEN 2 WHEN 'mostly' THEN 2 END;

-- Whether a rating says that there is not enough information.
CREATE MACRO is_undecided(val) AS
plain_name(val) IN ('na', 'nan', 'notenoughinformation');

-- A yes or a no as people write it. NULL for anything else.
CREATE MACRO yes_or_no(val) AS
CASE
    WHEN lower(val) IN ('true', 't', 'yes', 'y', 'vero', 'si', 'sì') OR try_cast(val AS DOUBLE) = 1 THEN TRUE
    WHEN lower(val) IN ('false', 'f', 'no', 'n', 'falso') OR try_cast(val AS DOUBLE) = 0 THEN FALSE
END;

-- Whether a salary names an amount or a range, as "£31,000 to £38,000" does and "Competitive" and "Grade 7" do not.
CREATE MACRO names_amount(val) AS
regexp_matches(val, '[1-9]') AND regexp_matches(
    val,
    '(?i)^[\d\s.,]+([-–][\d\s.,]+)?$|\d[.,\pZ]?\d{3}|\d\pZ?(k\b|\p{Sc}|eur|gbp|usd|pln|zł|per\b|/h)|\p{Sc}\pZ?\d'
);

-- The first of two signed 32-bit numbers that were packed as high * 2^32 + low.
CREATE MACRO high_half(val) AS
((val + 2147483648) >> 32)::DOUBLE;

-- The second of two such numbers.
CREATE MACRO low_half(val) AS
(((val + 2147483648) & 4294967295) - 2147483648)::DOUBLE;
