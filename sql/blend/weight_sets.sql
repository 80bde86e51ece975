-- The weights with a column for each feature. One that a kind of evidence does not have is 0.
SELECT
    row_number() OVER (ORDER BY left_out, near_level, evidence)::INTEGER AS set_id,
    left_out,
    near_level,
    evidence,
    {% for feature in features %}
    coalesce(by_feature[{{ feature }}], 0) AS {{ feature | identifier }},
    {% endfor %}
FROM (
    SELECT left_out, near_level, evidence, map_from_entries(list((feature, weight))) AS by_feature
    FROM {{ ref('blend_weights') }}
    GROUP BY left_out, near_level, evidence
) AS gathered
