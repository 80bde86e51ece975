-- The postings with a `copy_key`, which those with the same group, skills and texts share. It is the same in every
-- DuckDB version. A posting with no skill and no text has none. One that `is_short` may equal another by chance.
WITH skill_draws AS (SELECT list(stable_hash(skill) ORDER BY skill_id) AS draws FROM {{ ref('skill_names') }}),

group_draws AS (
    SELECT group_code, stable_hash(chr(31) || group_code) AS draw
    FROM (SELECT DISTINCT group_code FROM {{ ref('source') }}) AS named
)

SELECT
    postings.*,
    CASE
        WHEN len(skill_ids) > 0{% for n in range(1, texts + 1) %} OR text_{{ n }} IS NOT NULL{% endfor %}
            THEN xor(
                xor(coalesce(group_draws.draw, 0), coalesce(list_bit_xor(list_select(draws, skill_ids)), 0)),
                stable_hash(concat({% for n in range(1, texts + 1) %}text_{{ n }}, chr(31), {% endfor %}''))
            )
    END AS copy_key,
    len(skill_ids) < 5{% for n in range(1, texts + 1) %} AND NOT is_long_text(text_{{ n }}){% endfor %} AS is_short
FROM {{ ref('source') }} AS postings
LEFT JOIN group_draws ON postings.group_code = group_draws.group_code
CROSS JOIN skill_draws
