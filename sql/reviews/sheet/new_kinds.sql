-- The postings of a kind that no labelled or decided posting has. A kind is a group with the word stems of a title, in
-- any order. The title is the first short text that the model reads.
WITH titled AS NOT MATERIALIZED (
    SELECT
        posting_id,
        id,
        code,
        nullif(group_code, 'all') AS group_code,
        coalesce({% for n in range(1, texts + 1) %}if(is_long_text(text_{{ n }}), NULL, text_{{ n }}), {% endfor %}'')
            AS title
    FROM {{ ref('postings') }}
),

stemmed AS (
    SELECT title, array_to_string(list_sort(list_distinct(text_stems(title))), ' ') AS stems
    FROM (SELECT DISTINCT title FROM titled) AS titles
),

kinds AS MATERIALIZED (
    SELECT
        posting_id,
        hash(group_code, stems) AS kind,
        code IS NOT NULL OR id IN (SELECT decided.id FROM {{ ref('in_force') }} AS decided) AS is_known
    FROM titled INNER JOIN stemmed USING (title)
    WHERE group_code IS NOT NULL OR stems <> ''
)

SELECT posting_id, kind FROM kinds ANTI JOIN (SELECT DISTINCT kind FROM kinds WHERE is_known) AS known USING (kind)
