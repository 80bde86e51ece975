-- A code cut to a level, by its shape: level 3 of '2.1.1.4.1' is '2.1.1', of '2512' or '2512.4' it is '251', and of
-- '15-1252.00' it is '15-1250'. What stands for "no code" is left as it is, and a shape that is not known is an error.
CREATE MACRO cp_level(code, level) AS
CASE
    WHEN code IS NULL OR level IS NULL OR trim(code::VARCHAR) = '' THEN NULL
    WHEN unless_missing(code::VARCHAR) IS NULL OR regexp_full_match(code::VARCHAR, '(?i)unclassifiable|-\d+')
        THEN code::VARCHAR
    WHEN shape_levels(trim(code::VARCHAR)) IS NOT NULL THEN level_of(shape_levels(trim(code::VARCHAR)), level)
    ELSE error(concat('sqlcoder: the levels of "', code, '" cannot be told from its shape. Join a table of levels.'))
END;

-- The Jaccard similarity of two lists, taken as sets: what they share, over all that they hold.
CREATE MACRO set_jaccard(set_a, set_b) AS
len(list_intersect(set_a, set_b)) / greatest(len(list_distinct(list_concat(set_a, set_b))), 1);
