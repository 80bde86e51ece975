-- The features on which the final weights are fitted. A true code that is not listed counts as code 0.
SELECT
    posting_id,
    code_id,
    sets.near_level,
    sets.evidence AS situation,
    code_id = if(bool_or(code_id = held.true_id) OVER (PARTITION BY posting_id), held.true_id, 0) AS is_true,
    1 AS stands_for,
    {% for feature in final_names %}
    listed.{{ feature | identifier }}::FLOAT AS {{ feature | identifier }},
    {% endfor %}
FROM {{ ref('final_features') }} AS listed
INNER JOIN {{ ref('held_out') }} AS held USING (posting_id)
INNER JOIN {{ ref('weight_sets') }} AS sets ON listed.set_id = sets.set_id
