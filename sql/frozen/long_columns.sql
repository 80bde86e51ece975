-- The columns whose values are longer than this on average. Nobody counts by those.
SELECT list_filter([
    {% for name in names %}
    if(avg(length({{ name | identifier }})) > {{ longest }}, {{ name }}, NULL),
    {% endfor %}
]::VARCHAR[], lambda name: name IS NOT NULL) AS names
FROM {{ ref('source') }}
