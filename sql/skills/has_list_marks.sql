-- Whether any cell has a bracket or a separator.
SELECT bool_or(regexp_matches(spelling, '[\[{(;|,\n]')) AS has_list_marks FROM {{ ref('skill_cells') }}
