-- All evidence but the skills as tokens: one row for each distinct token of a kind that a posting has.
-- `scale` is one over the root of their number. A model names the `kinds` that it reads.
WITH split AS (
    SELECT
        *,
        {% for n in range(1, texts + 1) %}
        text_words(coalesce(text_{{ n }}, ''))[:500] AS words_{{ n }},
        ' ' || array_to_string(text_words(left(text_{{ n }}, 60)), ' ') || ' ' AS start_{{ n }},
        {% endfor %}
    FROM {{ ref('source') }}
    WHERE {{ in_part('cell_id') }}
),

shortened AS (
    SELECT
        *,
        {% for n in range(1, texts + 1) %}
        cut_words(words_{{ n }}, 6) AS stems_{{ n }},
        cut_words(words_{{ n }}, 4) AS roots_{{ n }},
        cut_words(words_{{ n }}[:40], 6) AS paired_{{ n }},
        {% endfor %}
    FROM split
),

worded AS {{ 'MATERIALIZED' | safe if uses_names or texts else 'NOT MATERIALIZED' | safe }} (
    SELECT
        *,
        {% for n in range(1, texts + 1) %}
        stems_{{ n }} || word_pairs(paired_{{ n }}) AS terms_{{ n }},
        {% endfor %}
    FROM shortened
),

bags AS (
    SELECT
        {{ keys }},
        unnest(['sector'{% for n in range(1, covariates + 1) %}, {{ 'covariate_' ~ n }}{% endfor %}]) AS kind,
        [unnest([sector_code{% for n in range(1, covariates + 1) %}, coalesce(covariate_{{ n }}, ''){% endfor %}])]
            AS tokens
    FROM worded
    {% if 'group' in kinds %}
    UNION ALL
    SELECT {{ keys }}, 'group', [group_code] FROM worded WHERE group_code IS NOT NULL
    {% endif %}
    {% if 'skill_word' in kinds %}
    UNION ALL  -- the words in the names of the skills
    SELECT {{ keys }}, 'skill_word', list_distinct(flatten(list_select(stems_by_skill, skill_ids)))
    FROM worded CROSS JOIN {{ ref('skill_stems') }}
    {% endif %}
    {% if 'any_word' in kinds %}
    UNION ALL  -- those together with the words that open each text
    SELECT {{ keys }}, 'any_word', list_distinct(
        flatten(list_select(stems_by_skill, skill_ids))
        {% for n in range(1, texts + 1) %}
        || stems_{{ n }}[:16]
        {% endfor %}
    )
    FROM worded CROSS JOIN {{ ref('skill_stems') }}
    {% endif %}
    {% if 'skill_pair' in kinds %}
    UNION ALL
    SELECT {{ keys }}, 'skill_pair', flatten(list_transform(skill_ids, lambda one: list_transform(
        list_filter(skill_ids, lambda other: other > one), lambda other: concat(one, ' ', other)
    )))
    FROM worded
    WHERE len(skill_ids) <= 15
    {% endif %}
    {% for n in range(1, texts + 1) %}
    UNION ALL  -- a text's words cut to six letters, and the pairs among its first 40
    SELECT {{ keys }}, {{ 'word_' ~ n }}, each_once(terms_{{ n }}) FROM worded
    UNION ALL  -- its first one, two, three and eight words
    SELECT {{ keys }}, {{ 'opening_' ~ n }}, [
        {% for length in [1, 2, 3, 8] %}
        concat_ws(' '{% for place in range(length) %}, paired_{{ n }}[{{ place + 1 }}]{% endfor %}),
        {% endfor %}
    ][:len(paired_{{ n }})]
    FROM worded
    {% if 'letters_' ~ n in kinds %}
    UNION ALL  -- the runs of letters at its start
    SELECT {{ keys }}, {{ 'letters_' ~ n }}, list_distinct(list_transform(
        range(1, length(start_{{ n }}) + 2 - {{ n_letters }}),
        lambda place: substring(start_{{ n }}, place, {{ n_letters }})
    ))
    FROM worded
    {% endif %}
    {% if 'root_' ~ n in kinds %}
    UNION ALL  -- its words cut to four letters
    SELECT {{ keys }}, {{ 'root_' ~ n }}, each_once(roots_{{ n }}) FROM worded
    {% endif %}
    {% if 'spelling_' ~ n in kinds %}
    UNION ALL  -- its words, whole
    SELECT {{ keys }}, {{ 'spelling_' ~ n }}, each_once(words_{{ n }}) FROM worded
    {% endif %}
    {% endfor %}
)

SELECT {{ keys }}, kind, 1 / sqrt(len(tokens)) AS scale, unnest(tokens) AS token
FROM bags
