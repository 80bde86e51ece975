-- The adverts to count, with their scores and what they are counted by.
SELECT
    scores.probability,
    scores.lower,
    scores.upper,
    [
        'all',
        {% if by_year %}
        year(dates.calendar_day)::VARCHAR,
        {% endif %}
        {% for place in range(n_by) %}
        adverts.{{ ('by_' ~ place) | identifier }},
        {% endfor %}
    ] AS groups,
    list_has_all(text_words(adverts.title), text_words({{ title_words }})) AS has_title_words
FROM {{ ref('adverts') }} AS adverts
INNER JOIN {{ ref('scores') }} AS scores ON adverts.id = scores.id
LEFT JOIN {{ ref('dates') }} AS dates ON adverts.date_text::VARCHAR = dates.date_text
