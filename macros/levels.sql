-- The first one, two, ... characters of a text.
CREATE MACRO openings_of(val) AS
list_transform(range(1, length(val) + 1), lambda size: left(val, size));

-- The first one, two, ... parts of a dotted code.
CREATE MACRO dotted_openings(val) AS
list_transform(
    range(1, len(string_split(val, '.')) + 1), lambda size: array_to_string(string_split(val, '.')[:size], '.')
);

-- A SOC code's major group, minor group, broad occupation and occupation, and itself. Four minor groups are told by
-- four digits, and the others by three.
CREATE MACRO soc_groups(val) AS
[
    left(val, 3) || '0000',
    if(regexp_matches(val, '^(15-1[12]|31-11|51-51)'), left(val, 5) || '00', left(val, 4) || '000'),
    left(val, 6) || '0',
    left(val, 7),
    val
];

-- A code's levels from the top down to itself, if its shape tells them, or else NULL.
CREATE MACRO shape_levels(val) AS
CASE
    WHEN regexp_full_match(val, '\d+') THEN openings_of(val)  -- ISCO: 2512
    WHEN regexp_matches(val, '^\d{4}\.') THEN openings_of(left(val, 3)) || dotted_openings(val)  -- ESCO: 2512.4
    WHEN regexp_full_match(val, '\d\d-\d{4}(\.\d\d)?')  -- SOC and O*NET: 15-1252.00
        THEN list_slice(soc_groups(val), 1, list_position(soc_groups(val), val))
    WHEN regexp_full_match(val, '[A-Z](\d\d){1,2}')  -- ROME: M1805
        THEN list_slice([left(val, 1), left(val, 3), val], 1, (length(val) + 1) // 2)
    WHEN regexp_full_match(val, '\d{3,4}(-\d\d?|[a-z])')  -- CBO: 2124-05, and PCS: 388a
        THEN openings_of(regexp_extract(val, '\d+')) || [val]
    WHEN regexp_full_match(val, '\w+(\.\w+)+') AND regexp_matches(val, '\d') THEN dotted_openings(val)  -- CP2021
END;

-- The levels that a classification states, with those that it leaves out taken from others.
CREATE MACRO filled_levels(stated, others) AS
list_transform(range(1, len(stated) + 1), lambda place: coalesce(stated[place], others[place]));

-- Whether a code is one of ESCO's occupations, which lie below its ISCO groups.
CREATE MACRO is_esco_occupation(val) AS
regexp_matches(val, '^\d{4}\.\d');

-- How many levels a code has. ESCO's occupations all count as its fifth.
CREATE MACRO code_depth(val, its_levels) AS
if(is_esco_occupation(val), least(len(its_levels), 5), len(its_levels));

-- A code's ancestor at a level, or the code itself if it is no deeper than that.
CREATE MACRO level_of(its_levels, wanted) AS
list_slice(its_levels, 1, wanted)[-1];
