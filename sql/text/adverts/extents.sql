-- For each text column, whether it is empty throughout, and an advert in which it is too long.
{% for column in columns %}
{% set text = ('text_' ~ loop.index0) | identifier %}
SELECT
    {{ column }} AS name,
    (count(*) > 0 AND count({{ text }}) = 0) AS is_empty,
    min(id) FILTER (strlen({{ text }}) > {{ max_length }} AND length({{ text }}) > {{ max_length }}) AS too_long
FROM {{ ref('advert_rows') }}
{% if not loop.last %}
UNION ALL
{% endif %}
{% endfor %}
ORDER BY name
