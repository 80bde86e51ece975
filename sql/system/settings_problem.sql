-- A macro or a script cannot change the client's settings, so it refuses those under which it would be wrong.
SELECT format('the setting {0} would change the result. Run RESET {0} first.', min(setting)) AS problem
FROM (
    VALUES
    ('default_order', prefix(upper(current_setting('default_order')), 'ASC')),
    ('default_null_order', upper(current_setting('default_null_order')) = 'NULLS_LAST'),
    ('default_collation', current_setting('default_collation') IN ('', 'binary', 'c', 'posix')),
    ('integer_division', 1 / 2 > 0)
) AS settings (setting, is_standard)
WHERE NOT is_standard
HAVING count(*) > 0
