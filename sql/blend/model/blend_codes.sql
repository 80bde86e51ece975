-- A number for each code that the labels or an index have, in the order of the codes.
SELECT row_number() OVER (ORDER BY code)::INTEGER AS code_id, code
FROM (
    SELECT code FROM {{ ref('labelled') }}
    {% for listed in other_codes | default([]) %}
    UNION ALL
    SELECT code FROM {{ listed }}
    {% endfor %}
) AS known
GROUP BY code
