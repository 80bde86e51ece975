-- One value: about how many tokens the postings have.
SELECT coalesce(sum(
    len(skill_ids) * {{ 6 if uses_names else 1 }} + {{ 2 + covariates }}
    {% for n in range(1, texts + 1) %} + least(coalesce(length(text_{{ n }}), 0), 60)
    + least(coalesce(length(text_{{ n }}), 0), 4000) // 6{% endfor %}
), 0)::BIGINT AS n_tokens
FROM {{ ref('source') }}
