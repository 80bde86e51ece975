-- One row if the cells are single skills, and none otherwise. A cross join with no row does not scan its other side.
SELECT count(*) AS n_separators FROM {{ ref('skill_separator') }}
HAVING count(*) = 0
