-- Each code cut to a level. It stays as it is if no level is wanted, or if it has none.
SELECT code, coalesce(level_of(levels, {{ cut_to }}::INTEGER), code) AS cut_code FROM {{ ref('code_levels') }}
