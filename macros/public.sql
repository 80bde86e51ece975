-- A code cut to a level: cp_level('2.1.1.4.1', 3) is '2.1.1'. A code of plain digits is cut by digits: '2512' gives
-- '251'.
CREATE MACRO cp_level(code, level) AS
CASE
    WHEN regexp_full_match(code::VARCHAR, '\d+') THEN left(code::VARCHAR, level)
    ELSE nullif(array_to_string(string_split(code::VARCHAR, '.')[:level], '.'), '')
END;

-- The Jaccard similarity of two lists, taken as sets: what they share, over all that they hold.
CREATE MACRO set_jaccard(set_a, set_b) AS
len(list_intersect(set_a, set_b)) / greatest(len(list_distinct(list_concat(set_a, set_b))), 1);
