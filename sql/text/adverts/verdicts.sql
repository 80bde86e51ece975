-- Each advert with the number of the first filter that it fails, or NULL if it is eligible.
SELECT
    adverts.*,
    CASE
        {% for filter in filters %}
        {% set column = filter.field | identifier %}
        {% if filter.kind == 'require' %}
        WHEN NOT coalesce(regexp_matches({{ column }}, '[\pL\pN]'), FALSE)
        {% elif filter.kind == 'date' %}
        WHEN date_text IS NULL OR date_text::VARCHAR NOT IN (SELECT known.date_text FROM {{ ref('dates') }} AS known)
        {% elif filter.kind == 'salary' %}
        WHEN NOT ({% for name in salaries %}coalesce(names_amount({{ name | identifier }}), FALSE) OR {% endfor %}FALSE)
        {% elif filter.kind == 'employer' %}
        WHEN NOT coalesce(plain_name(employer) IN (SELECT plain_name(name) FROM {{ ref('employers') }}), FALSE)
        {% else %}
        -- An advert may have several role types, as a list or as text with separators.
        WHEN list_has_any(
            list_transform(list_append(regexp_split_to_array(role, '[,;|/]'), role), lambda part: plain_name(part)),
            list_transform({{ roles }}, lambda part: plain_name(part))
        )
        {% endif %}
            THEN {{ loop.index }}
        {% endfor %}
        WHEN FALSE THEN 0
    END AS failed
FROM {{ ref('adverts') }} AS adverts
