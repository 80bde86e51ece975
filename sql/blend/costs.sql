-- What scoring each near scope costs, in chunks of bounded memory.
SELECT
    near_id AS pool_name,
    near_id AS pool_id,
    count(*) AS n_queries,
    sum(
        8000 + 1000 * len(skill_ids) + {{ 3000 * covariates }}
        {% for n in range(1, texts + 1) %} + 45000 + 60 * least(coalesce(length(text_{{ n }}), 0), 4000){% endfor %}
    ) * if(any_value(near_level) = 'group', 1, 2) / {{ chunk_bytes }} AS cost
FROM {{ ref('asks') }}
GROUP BY near_id
