-- Each code cut to a level. Those that the grid has cut already are listed too.
SELECT DISTINCT
    unnest([code, code_levels.cut_code]) AS code,
    coalesce(level_of(levels, {{ level }}::INTEGER), code_levels.cut_code) AS cut_code
FROM {{ ref('code_levels') }} AS code_levels
