-- The postings that need a code.
SELECT * EXCLUDE (code{% for n in range(1, carried | default(0) + 1) %}, carried_{{ n }}{% endfor %})
FROM {{ ref('postings') }}
WHERE code IS NULL
