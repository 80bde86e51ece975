-- Every kind of evidence as tokens: one row for each distinct token of a kind that a posting has.
-- To add a kind, add a branch with a new number here. To show it in `explain`, name it in Blend.explain.
WITH worded AS {{ 'MATERIALIZED' | safe if uses_names or texts else 'NOT MATERIALIZED' | safe }} (
    SELECT
        *,
        {% for n in range(1, texts + 1) %}
        text_stems(text_{{ n }})[:500] AS stems_{{ n }},
        ' ' || array_to_string(text_words(left(text_{{ n }}, 60)), ' ') || ' ' AS start_{{ n }},
        {% endfor %}
    FROM {{ ref('source') }}
    WHERE {{ in_part('cell_id') }}
),

bags AS (
    SELECT {{ keys }}, 1 AS kind, skill_ids::VARCHAR[] AS tokens FROM worded
    UNION ALL
    SELECT {{ keys }}, 2, [sector_code] FROM worded
    {% if uses_names %}
    UNION ALL  -- the words in the names of the skills, alone and with those that open each text
    SELECT {{ keys }}, 3, list_distinct(flatten(list_select(stems_by_skill, skill_ids)))
    FROM worded CROSS JOIN {{ ref('skill_stems') }}
    UNION ALL
    SELECT {{ keys }}, 4, list_distinct(
        flatten(list_select(stems_by_skill, skill_ids))
        {% for n in range(1, texts + 1) %}
        || stems_{{ n }}[:16]
        {% endfor %}
    )
    FROM worded CROSS JOIN {{ ref('skill_stems') }}
    WHERE {{ texts }} > 0
    UNION ALL  -- pairs of skills, unless they are too many
    SELECT {{ keys }}, 5, flatten(list_transform(skill_ids, lambda one: list_transform(
        list_filter(skill_ids, lambda other: other > one), lambda other: concat(one, ' ', other)
    )))
    FROM worded
    WHERE len(skill_ids) <= {{ bounds.most_paired }}
    {% endif %}
    {% for n in range(1, covariates + 1) %}
    UNION ALL
    SELECT {{ keys }}, {{ 100 + n }}, [coalesce(covariate_{{ n }}, '')] FROM worded
    {% endfor %}
    {% for n in range(1, texts + 1) %}
    UNION ALL  -- a text's words, and the pairs among its first 40
    SELECT {{ keys }}, {{ 200 + n }}, list_distinct(stems_{{ n }} || word_pairs(stems_{{ n }}[:40])) FROM worded
    UNION ALL  -- its first one, two, three and eight words
    SELECT {{ keys }}, {{ 300 + n }}, list_distinct(
        list_transform([1, 2, 3, 8], lambda n: nullif(array_to_string(stems_{{ n }}[:n], ' '), ''))
    )
    FROM worded
    UNION ALL  -- the runs of five letters at its start
    SELECT {{ keys }}, {{ 400 + n }}, list_distinct(
        list_transform(range(1, length(start_{{ n }}) - 3), lambda place: substring(start_{{ n }}, place, 5))
    )
    FROM worded
    {% endfor %}
)

SELECT {{ keys }}, kind::SMALLINT AS kind, 1 / sqrt(len(tokens)) AS scale, unnest(tokens) AS token
FROM bags
