-- Each candidate's score by all the experts, less the posting's highest.
WITH scored AS MATERIALIZED (
    SELECT
        posting_id,
        code_id,
        {% for feature in expert_names %}
        features.{{ feature | identifier }} * weights.{{ feature | identifier }} +
        {% endfor %}
        features.base AS score
    FROM {{ ref('expert_features') }} AS features CROSS JOIN {{ ref('index_weights') }} AS weights
)

SELECT posting_id, code_id, score - top AS score
FROM scored INNER JOIN (SELECT posting_id, max(score) AS top FROM scored GROUP BY posting_id) AS tops USING (posting_id)
