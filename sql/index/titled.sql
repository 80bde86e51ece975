-- Each posting's title: the first of its texts that is short, or else the start of the first that it has.
SELECT
    posting_id,
    group_code,
    parent_code,
    lower(coalesce(
        {% for n in titles %}if(is_long_text(text_{{ n }}), NULL, text_{{ n }}), {% endfor %}
        {% for n in titles %}left(text_{{ n }}, 80), {% endfor %}NULL::VARCHAR
    )) AS title
FROM {{ ref('source') }}
