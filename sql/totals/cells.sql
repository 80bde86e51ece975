-- The cells. Cell 0 has no value and no date.
SELECT DISTINCT * EXCLUDE (first_seen) FROM {{ ref('places') }}
WHERE cell_id > 0
UNION ALL BY NAME
SELECT 0 AS cell_id, in_period(NULL::DATE, {{ since }}::DATE, {{ until }}::DATE) AS is_inside
