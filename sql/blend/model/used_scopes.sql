-- The scopes that some posting asks.
SELECT * FROM {{ ref('blend_scopes') }}
WHERE
    ({{ for_any_posting }} AND left_out = 0)
    {% for asks in all_asks %}
    OR scope_id IN (SELECT unnest([near_id, wide_id]) FROM (SELECT DISTINCT near_id, wide_id FROM {{ asks }}) AS asked)
    {% endfor %}
