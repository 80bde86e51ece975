-- The rows of several steps, one under the other.
{% for part in parts %}
SELECT * FROM {{ ref(part) }}
{% if not loop.last %}
UNION ALL
{% endif %}
{% endfor %}
