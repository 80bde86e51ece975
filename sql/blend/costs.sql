-- What scoring each near scope costs, in chunks of bounded memory. A wide scope, or one of many groups, has more codes.
-- Scopes with a wide one come last, so that the other chunks need not read any.
SELECT
    near_id AS pool_name,
    pair_key(any_value(wide_id) IS NOT NULL, near_id) AS pool_id,
    count(*) AS n_queries,
    sum(
        1000 + 100 * len(skill_ids) + {{ 300 * covariates }}
        {% for n in range(1, texts + 1) %}
        + {{ 4000 if 'letters_' ~ n in kinds else 1000 }} + 10 * least(coalesce(length(text_{{ n }}), 0), 4000)
        {% endfor %}
    ) * if(any_value(near_level) = 'group' AND any_value(wide_id) IS NULL, 1, {{ n_standing }})
    / {{ chunk_bytes }} AS cost
FROM {{ ref('queries') }}
GROUP BY near_id
