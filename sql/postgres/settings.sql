-- The settings that change how values are written, which a role or the environment may have set, and those by which
-- the server notices a client that has died and frees its locks. One that this server lacks is passed over.
SELECT set_config(name, wanted.setting, FALSE)
FROM (
    VALUES
        ('DateStyle', 'ISO, YMD'),
        ('IntervalStyle', 'postgres'),
        ('TimeZone', 'UTC'),
        ('extra_float_digits', '3'),
        ('standard_conforming_strings', 'on'),
        ('jit', 'off'),
        ('tcp_keepalives_idle', '30'),
        ('tcp_keepalives_interval', '10'),
        ('tcp_keepalives_count', '3'),
        ('idle_session_timeout', '5min'),
        ('idle_in_transaction_session_timeout', '5min')
) AS wanted (name, setting)
INNER JOIN pg_settings USING (name)
