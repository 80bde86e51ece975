-- Each text's likeliest codes by the index alone, with their odds against all the others.
WITH scored AS MATERIALIZED (
    SELECT
        text_id,
        code_id,
        {% for feature in match_names %}
        features.{{ feature | identifier }} * weights.{{ feature | identifier }} +
        {% endfor %}
        0 AS score
    FROM {{ ref('match_features') }} AS features CROSS JOIN {{ ref('index_weights') }} AS weights
),

bars AS (
    SELECT text_id, max(score) AS top, max(if(code_id > 0, score_key(score, code_id), NULL), {{ n_listed }})[-1] AS bar
    FROM scored
    GROUP BY text_id
),

marked AS MATERIALIZED (
    SELECT text_id, code_id, exp(score - top) AS odds, code_id > 0 AND score_key(score, code_id) >= bar AS is_listed
    FROM scored INNER JOIN bars USING (text_id)
)

SELECT text_id, code_id, odds / greatest(other_odds, 1e-6) AS odds
FROM marked
INNER JOIN (
    SELECT text_id, sum(on_grid(odds, 64e0)) AS other_odds FROM marked WHERE NOT is_listed GROUP BY text_id
) AS rest USING (text_id)
WHERE is_listed
