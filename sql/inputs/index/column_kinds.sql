-- What each column of an official file mostly holds: codes, or titles.
SELECT
    name,
    avg(regexp_full_match(val, '\pL{0,3}[\-_ ]?\d[\d.\-_/]{0,15}\pL?')::INTEGER) > 0.9 AS has_codes,
    avg((regexp_matches(val, '\pL{3}') AND NOT contains(val, '://'))::INTEGER) > 0.8 AND avg(length(val)) < 120
    AND count(DISTINCT val) > 0.3 * count(*) AS has_titles
FROM (
    {% for name in names %}
    {{ '' | safe if loop.first else 'UNION ALL' | safe }}
    SELECT {{ name }} AS name, trim(column_{{ loop.index }}) AS val FROM {{ ref('picked') }}
    {% endfor %}
) AS cells
WHERE val <> ''
GROUP BY name
ORDER BY name
