-- Codes from beside the postings. They show what a real code looks like, where the postings have few or none.
SELECT NULL::VARCHAR AS code, NULL::VARCHAR AS origin
WHERE FALSE
{% for origin in origins %}
UNION ALL
SELECT DISTINCT code, {{ origin }} FROM {{ ref(origin) }}
WHERE unless_missing(code) IS NOT NULL
{% endfor %}
