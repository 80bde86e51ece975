-- Each candidate's score: its final features times the weights of its posting's situation.
SELECT
    features.posting_id,
    features.code_id,
    {% for feature in final_names %}
    features.{{ feature | identifier }} * weights.{{ feature | identifier }} +
    {% endfor %}
    0 AS score
FROM {{ ref('final_features') }} AS features
LEFT JOIN {{ ref('weight_sets') }} AS weights ON features.set_id = weights.set_id
