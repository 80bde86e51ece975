-- The postings to code, each with its group's number of candidates.
SELECT id, group_code, sector_code, coalesce(n_candidates, 0) AS n_candidates
FROM {{ ref('postings') }}
LEFT JOIN (SELECT DISTINCT group_code, n_candidates FROM {{ ref('candidates') }}) AS choices USING (group_code)
WHERE code IS NULL{% if ids %} AND list_contains({{ ids }}, id){% endif %}
