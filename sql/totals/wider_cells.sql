-- Each cell with the wider one that it belongs to, which is told by the `keys`.
SELECT
    cell_id,
    {% for key in keys %}
    {{ key }} AS key_{{ loop.index }},
    {% endfor %}
    dense_rank() OVER (ORDER BY {% for key in keys %}{{ key }}, {% endfor %}0 + 0)::INTEGER AS wider_id
FROM {{ ref('cells') }}
