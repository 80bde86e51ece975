-- What stands between the spaces of each text, in order. `field` numbers the text columns.
-- Few pieces are distinct, so cleaning each of them once is much faster than cleaning whole texts.
{% for field in range(n_fields) %}
SELECT advert, {{ field }}::UTINYINT AS field, unnest(range(len(pieces)))::INTEGER AS place, unnest(pieces) AS piece
FROM (SELECT advert, spaced_pieces({{ ('text_' ~ field) | identifier }}) AS pieces FROM {{ ref('source') }}) AS texts
{% if not loop.last %}
UNION ALL
{% endif %}
{% endfor %}
