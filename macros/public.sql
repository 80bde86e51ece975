-- A code cut to a level: cp_level('2.1.1.4.1', 3) is '2.1.1'. Plain digits are cut by digits, and so is the ISCO
-- group that opens an ESCO code: '2512' and '2512.4' both give '251', and the latter's level 5 is '2512.4'.
CREATE MACRO cp_level(code, level) AS
CASE
    WHEN regexp_full_match(code::VARCHAR, '\d+') THEN left(code::VARCHAR, level)
    WHEN regexp_matches(code::VARCHAR, '^\d{4}\.') AND level <= 4 THEN left(code::VARCHAR, level)
    WHEN regexp_matches(code::VARCHAR, '^\d{4}\.')
        THEN array_to_string(string_split(code::VARCHAR, '.')[:level - 3], '.')
    ELSE nullif(array_to_string(string_split(code::VARCHAR, '.')[:level], '.'), '')
END;

-- The Jaccard similarity of two lists, taken as sets: what they share, over all that they hold.
CREATE MACRO set_jaccard(set_a, set_b) AS
len(list_intersect(set_a, set_b)) / greatest(len(list_distinct(list_concat(set_a, set_b))), 1);
