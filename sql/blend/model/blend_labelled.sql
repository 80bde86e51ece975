-- The labelled postings, each with the fold in which it is held out, or -1. Folds are drawn by id, but copies of one
-- long text stay together, and so do some small groups, to show what happens to a group that was never seen.
WITH whole AS (
    SELECT group_code, stable_hash(group_code) % {{ n_held }} AS fold
    FROM {{ ref('labelled') }}
    WHERE {{ has_group }}
    GROUP BY group_code
    HAVING count(*) <= 50 AND stable_hash(group_code) // 1000 % 8 = 0
),

drawn AS (
    SELECT
        *,
        stable_hash(id) AS draw,
        stable_hash(nullif(concat(
            {% for n in range(1, texts + 1) %}
            if(length(text_{{ n }}) > 200, text_{{ n }}, ''),
            {% endfor %}
            ''
        ), '')) AS text_draw
    FROM {{ ref('labelled') }}
),

folded AS (
    SELECT drawn.*, coalesce(whole.fold, coalesce(drawn.text_draw, drawn.draw) % {{ n_folds }})::INTEGER AS fold
    FROM drawn LEFT JOIN whole ON drawn.group_code = whole.group_code
)

SELECT
    folded.* EXCLUDE (code, source_name, text_draw, fold) REPLACE (if({{ has_group }}, group_code, NULL) AS group_code),
    codes.code_id,
    if(folded.fold < {{ n_held }}, folded.fold, -1) AS held_in
FROM folded
INNER JOIN {{ ref('blend_codes') }} AS codes ON folded.code = codes.code
