-- One value: for each text, whether it is mostly long, as descriptions are and titles are not.
SELECT [
    {% for n in range(1, texts + 1) %}
    2 * count(*) FILTER (is_long_text(text_{{ n }})) > count(text_{{ n }}),
    {% endfor %}
] AS are_long
FROM {{ ref('adverts') }}
