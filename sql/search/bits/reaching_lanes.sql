-- Words with the `lanes` whose members share enough skills with the query to reach the similarity of `floor_key`.
-- All lanes' counts are compared with the number needed at once, from the lowest binary digit up.
WITH enough_0 AS (
    SELECT *, greatest(1, ceil(key_shared(floor_key, both_sizes) - 1e-4))::BIGINT AS needed, -1::BIGINT AS lanes
    FROM {{ ref('source') }}
)

{% for digit in range(digits) %}
, enough_{{ digit + 1 }} AS (
    SELECT * REPLACE (carry_bit(lanes, digit_{{ digit }}, ((needed >> {{ digit }}) & 1) - 1) AS lanes)
    FROM enough_{{ digit }}
)
{% endfor %}

SELECT * FROM enough_{{ digits }}
