-- The sheet, with the evidence under the user's names. That of a sample says nothing of the machine's choice.
SELECT
    id AS {{ id | identifier }},
    {% for field, name in evidence.items() %}
    readable({{ field | identifier }}) AS {{ name | identifier }},
    {% endfor %}
    NULL::VARCHAR AS decision,
    {% if not is_blind %}
    {% for n in [1, 2, 3] %}
    codes[{{ n }}] AS code_{{ n }},
    {% if has_labels %}
    labels[{{ n }}] AS label_{{ n }},
    {% endif %}
    round(probabilities[{{ n }}], 4) AS probability_{{ n }},
    {% endfor %}
    copies,
    reason,
    {% endif %}
FROM {{ ref('shown') }}
{% if not is_blind %}
LEFT JOIN {{ ref('suggestions') }} USING (posting_id)
LEFT JOIN {{ ref('reasons') }} USING (posting_id)
{% endif %}
ORDER BY place
