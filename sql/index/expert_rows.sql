-- The features on which the experts' weights are fitted. A true code that is not listed counts as code 0.
SELECT
    posting_id,
    code_id,
    code_id = if(bool_or(code_id = held.true_id) OVER (PARTITION BY posting_id), held.true_id, 0) AS is_true,
    exp(base) AS stands_for,
    {% for feature in expert_names %}
    features.{{ feature | identifier }}::FLOAT AS {{ feature | identifier }},
    {% endfor %}
FROM {{ ref('expert_features') }} AS features
INNER JOIN (SELECT posting_id, true_id FROM {{ ref('held_out') }}) AS held USING (posting_id)
