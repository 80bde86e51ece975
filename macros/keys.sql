-- Whether text ends in a space, a no-break space or a tab.
CREATE MACRO ends_in_space(val) AS
suffix(val, ' ') OR suffix(val, chr(160)) OR suffix(val, chr(9));

-- Any value as text, without the spaces around it. NULL if nothing is left.
CREATE MACRO as_text(val) AS
CASE
    -- Most values have nothing to trim, and this test is the cheaper.
    WHEN val::VARCHAR < '!' OR val::VARCHAR > '~' OR ends_in_space(val::VARCHAR)
        THEN nullif(trim(val::VARCHAR, ' ' || chr(160) || chr(9)), '')
    ELSE val::VARCHAR
END;

-- An id or code without the spaces around it, or the ="..." that makes a spreadsheet keep its leading zeros.
CREATE MACRO unguarded(val) AS
CASE
    WHEN val BETWEEN '0' AND ':' AND NOT ends_in_space(val) THEN val  -- as most are, and this test is the cheaper
    WHEN contains(val, '="') THEN nullif(trim(regexp_replace(val, '^[\s\xa0]*="(.*)"[\s\xa0]*$', '\1')), '')
    ELSE as_text(val)
END;

-- A date as text. An instant is written in UTC, whatever the session's time zone.
CREATE MACRO as_date_text(val) AS
CASE
    WHEN typeof(val) = 'TIMESTAMP WITH TIME ZONE'
        THEN make_timestamp(epoch_us(try_cast(val AS TIMESTAMPTZ)))::DATE::VARCHAR
    WHEN typeof(val) LIKE 'TIMESTAMP%' THEN try_cast(val AS DATE)::VARCHAR
    ELSE as_text(val)
END;

-- A code, or NULL where it is how R, pandas, Stata, a database or a spreadsheet writes a missing value.
CREATE MACRO unless_missing(val) AS
CASE
    WHEN val BETWEEN '0' AND ':' THEN val  -- most codes start with a digit, and this test is the cheaper
    WHEN NOT list_contains(['na', 'n/a', '#n/a', '<na>', 'nan', 'null', '\n', '.', '-', 'n.d.'], lower(val)) THEN val
END;

-- What to say of a value that was an id or a code before something turned it into a number or a date.
CREATE MACRO converted_message(val, place) AS
concat(
    place, ' holds ', val::VARCHAR, ', a code or id that was turned into a number or date, so digits may be lost. ',
    'Export the column again as text (in R: colClasses = "character", in pandas: dtype=str, in a spreadsheet: Text).'
);

-- An id or code as text. A whole number loses its ".0". A number that may have lost digits is refused.
CREATE MACRO as_key(val, place) AS
CASE
    WHEN typeof(val) IN ('DATE', 'TIME') OR typeof(val) LIKE 'TIMESTAMP%'
        THEN if(val IS NULL, NULL, error('sqlcoder: ' || converted_message(val, place)))
    WHEN typeof(val) NOT IN ('FLOAT', 'DOUBLE') AND typeof(val) NOT LIKE 'DECIMAL%' THEN val::VARCHAR
    WHEN val IS NULL OR val::VARCHAR IN ('nan', '-nan') THEN NULL
    WHEN
        NOT regexp_full_match(val::VARCHAR, '-?\d+(\.0*)?')
        OR (typeof(val) = 'DOUBLE' AND abs(val::VARCHAR::DOUBLE) >= 2 ** 53)
        OR (typeof(val) = 'FLOAT' AND abs(val::VARCHAR::DOUBLE) >= 2 ** 24)
        THEN error('sqlcoder: ' || converted_message(val, place))
    ELSE split_part(val::VARCHAR, '.', 1)
END;

-- Whether text is what a spreadsheet makes of a long number, such as 3.6E+07.
CREATE MACRO looks_like_float(val) AS
contains(val, '+') AND regexp_full_match(val, '\d([.,]\d+)?[Ee]\+\d+');

-- Whether text is what a spreadsheet makes of a code such as 2.1.1: a date or a time.
CREATE MACRO looks_like_date(val) AS
regexp_full_match(
    val,
    '(\d\d?/\d\d?/\d{2,4}|\d\d[.-]\d\d[.-](19|20)\d\d|(19|20)\d\d-\d\d-\d\d|'
    || '\d\d?:\d\d:\d\d|\d\d?-[A-Z][a-z]{2})( [\d:]+)?'
);

-- A number by which rows are dealt into chunks. It hashes twice, because keys that agree in some bits of hash()
-- crowd together in DuckDB's hash tables and make them a hundred times slower.
CREATE MACRO scatter(val) AS
hash(hash(val));

-- A number from 0 to 2^64 that depends on the text alone, in every DuckDB version. Samples are drawn by it.
CREATE MACRO stable_hash(val) AS
md5_number_lower(val);

-- Whether a spreadsheet would take text for a formula. An id such as -a1B is left alone: it can call nothing.
CREATE MACRO looks_like_formula(val) AS
val < 'A' AND regexp_matches(val, '^(=|[-+@].*[(|!])');

-- A number from 0 to 1 that is fixed by a row and a purpose.
CREATE MACRO chance(row_key, purpose) AS
stable_hash(concat(row_key, ':', purpose)) / 18446744073709551616;
