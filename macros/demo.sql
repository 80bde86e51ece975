-- An element of a list, chosen by such a number.
CREATE MACRO one_of(choices, luck) AS
choices[least(1 + floor(luck * len(choices))::INTEGER, len(choices))];
