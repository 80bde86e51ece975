-- The pool with each posting's skills in order, so that a saved model does not depend on the order of the source's
-- rows.
SELECT * REPLACE (list_sort(skill_ids) AS skill_ids) FROM {{ ref('blend_pool') }}
