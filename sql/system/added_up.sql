-- Partial sums added up, by all their other columns. The `sums` are exact decimals until here.
SELECT
    * EXCLUDE ({{ (counts + sums) | map('identifier') | join(', ') }}),
    {% for name in counts %}
    sum({{ name | identifier }})::BIGINT AS {{ name | identifier }},
    {% endfor %}
    {% for name in sums %}
    sum({{ name | identifier }})::DOUBLE AS {{ name | identifier }},
    {% endfor %}
FROM {{ ref('source') }}
GROUP BY ALL
