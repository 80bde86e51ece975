-- A name with one plain space between its words, and no character that has no width. NULL if nothing is left.
CREATE MACRO single_spaced(val) AS
nullif(trim(regexp_replace(
    regexp_replace(nfc_normalize(val), '[\x{200B}-\x{200F}\x{2060}\x{FEFF}\xAD]', '', 'g'), '[\pZ\p{Cc}]+', ' ', 'g'
)), '');

-- A name that is the same in any letter case.
CREATE MACRO without_case(val) AS
replace(lower(upper(val)), 'ß', 'ss');

-- Whether text is a list as JSON, Python, PostgreSQL, DuckDB or R writes one.
CREATE MACRO is_bracketed(val) AS
val[1] IN ('[', '{', 'c') AND regexp_full_match(val, '(?s)(\[.*\]|\{.*\}|c(haracter)?\(.*\))\s*');

-- Text with each escape, such as \" or \u00e0, as the character that it stands for.
CREATE MACRO unescaped(val) AS
array_to_string(list_transform(
    regexp_extract_all(val, '(?s)(\\u[dD][89abAB][[:xdigit:]]{2})?\\u[[:xdigit:]]{4}|\\x[[:xdigit:]]{2}|\\.|[^\\]+'),
    lambda piece: CASE
        WHEN piece[1] <> chr(92) THEN piece
        WHEN length(piece) = 2 THEN translate(piece[2], 'nrt', '   ')
        WHEN length(piece) = 12
            THEN chr(65536 + ('0x' || piece[3:6])::INTEGER % 1024 * 1024 + ('0x' || piece[9:12])::INTEGER % 1024)
        WHEN NOT regexp_matches(piece, '^.u[dD][89a-fA-F]') THEN chr(('0x' || piece[3:])::INTEGER)
    END
), '');

-- The items of such a list, or the text as the one item. R's DuckDB has no JSON functions.
CREATE MACRO list_items(val) AS
CASE
    WHEN NOT is_bracketed(val) THEN [val]
    ELSE list_transform(
            regexp_extract_all(
                regexp_replace(val, '^(character\(0|c\(|.)|.\s*$', '', 'g'),
                '(?s)"(?:[^"\\]|\\.)*"|\x27(?:[^\x27\\]|\\.)*\x27|[^,\s][^,]*'
            ),
            lambda item: CASE
                WHEN item[1] NOT IN ('"', chr(39)) THEN if(trim(item) = 'None', NULL, unless_missing(trim(item)))
                WHEN contains(item, chr(92)) THEN unescaped(item[2:-2])
                ELSE item[2:-2]
            END
        )
END;

-- Whether text has a bracket or a separator.
CREATE MACRO has_list_mark(val) AS
regexp_matches(val, '[\[{(;|,\n]');
