-- About how much memory the labelled postings' tokens need while they are counted.
SELECT coalesce(sum(
    {{ token_bytes }} * (len(skill_ids) + {{ 1 + covariates }})
    {% for n in range(1, texts + 1) %} + {{ token_bytes }} * least(coalesce(length(text_{{ n }}), 0), 4000){% endfor %}
), 0) AS n_bytes
FROM {{ ref('celled') }}
