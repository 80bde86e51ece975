-- The result under the user's names, in the order of the ids.
SELECT
    coded.id AS {{ id }},
    coded.code AS {{ target }},
    coded.confidence,
    coded.method,
    coded.runner_up,
    coded.runner_up_confidence,
    wants_review(coded.code, coded.confidence, coded.model_id, {{ threshold }}) AS needs_review,
    coded.run_id,
    coded.model_id,
    {% if with_hash %}
    coded.input_hash,
    {% endif %}
FROM {{ ref('coded_rows') }} AS coded
ORDER BY coded.posting_id
