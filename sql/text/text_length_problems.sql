-- A text that is too long, or a text column with nothing in it.
{% for column in columns %}
{% set text = ('text_' ~ loop.index0) | identifier %}
SELECT
    CASE
        WHEN count(*) > 0 AND count({{ text }}) = 0
            THEN format('the text column "{}" is empty in every advert.', {{ column }})
        ELSE
            'column "' || {{ column }} || '" of advert '
            || min(id) FILTER (strlen({{ text }}) > {{ max_length }} AND length({{ text }}) > {{ max_length }})
            || format(' is longer than the limit of {:,} characters.', {{ max_length }})
    END AS problem
FROM {{ ref('text_rows') }}
{% if not loop.last %}
UNION ALL
{% endif %}
{% endfor %}
ORDER BY problem NULLS LAST
