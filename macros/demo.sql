-- A number from 0 to 1 that is fixed by a row and a purpose.
CREATE MACRO chance(row_key, purpose) AS
stable_hash(concat(row_key, ':', purpose)) / 18446744073709551616;

-- An element of a list, chosen by such a number.
CREATE MACRO one_of(choices, luck) AS
choices[least(1 + floor(luck * len(choices))::INTEGER, len(choices))];
