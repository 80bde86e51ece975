-- An element of a list, chosen by a number from 0 to 1.
CREATE MACRO one_of(choices, luck) AS
choices[least(1 + floor(luck * len(choices))::INTEGER, len(choices))];
