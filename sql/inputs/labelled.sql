-- The postings to learn from, with any reviewed ones that have left the source.
-- A reviewed code that is no full code of the classification is not learned. Nor is a decision's copy, as one
-- decision is one label.
{% if carried | default(0) %}
SELECT * EXCLUDE ({% for n in range(1, carried + 1) %}carried_{{ n }}, {% endfor %})
{% else %}
SELECT *
{% endif %}
FROM {{ ref('postings') }}
{% if has_reviews %}
ANTI JOIN (SELECT id FROM {{ ref('reviews') }} WHERE NOT is_valid OR is_copy) AS unlearned USING (id)
{% endif %}
WHERE code IS NOT NULL
{% if departed %}
UNION ALL BY NAME
SELECT * FROM {{ ref('departed') }}
{% endif %}
