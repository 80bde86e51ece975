-- A digest of a table's content that does not depend on the order of its rows.
SELECT concat(count(*), ':', sum(stable_hash(concat_ws(chr(31), *COLUMNS(*))))) AS digest
FROM (SELECT coalesce(COLUMNS(*)::VARCHAR, chr(30)) FROM {{ ref('source') }}) AS texts
