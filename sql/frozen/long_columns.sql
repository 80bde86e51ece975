-- The columns whose values have over 200 characters on average. Nobody counts by those.
SELECT list_filter([
    {% for name in names %}
    if(avg(length({{ name | identifier }})) > 200, {{ name }}, NULL),
    {% endfor %}
]::VARCHAR[], lambda name: name IS NOT NULL) AS names
FROM {{ ref('source') }}
