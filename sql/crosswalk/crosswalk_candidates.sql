-- The crosswalk's `candidates`, in order. As in skillviz, a CP2021 code of level 5 has its level 4 beside it.
-- That column gives way to a target of its name.
SELECT COLUMNS(lambda name: name <> 'cp2021_id_level_4' OR name <> lower({{ target }}))
FROM (
    SELECT *, nullif(regexp_extract(code, '^(\d+(\.\d+){3})\.\d+$', 1), '') AS cp2021_id_level_4
    FROM {{ ref('ranked_candidates') }}
) AS with_level_4
ORDER BY group_code, rank
