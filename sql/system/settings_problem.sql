-- A macro or a script cannot change the client's settings, so it refuses those under which it would be wrong.
SELECT format('the setting {0} would change the result. Run RESET {0} first.', CASE
    WHEN current_setting('default_collation') NOT IN ('', 'binary', 'c', 'posix') THEN 'default_collation'
    WHEN upper(current_setting('default_null_order')) <> 'NULLS_LAST' THEN 'default_null_order'
    WHEN NOT prefix(upper(current_setting('default_order')), 'ASC') THEN 'default_order'
    WHEN 1 / 2 = 0 THEN 'integer_division'
END) AS problem WHERE problem IS NOT NULL
