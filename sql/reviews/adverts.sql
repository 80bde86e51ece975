-- The postings without a code from the vendor. Those that a reviewer cannot tell apart have one `likeness`: the same
-- group, skills, texts and coarse code and, if they are short, sector. They are one advert, and share a decision,
-- unless they show no skill or text, or over 30 of them show nothing but a few skills.
WITH alike AS MATERIALIZED (
    SELECT
        posting_id,
        id,
        hash(
            copy_key, group_code, if(is_short, sector_code, ''),
            if(list_contains({{ coarse_codes }}::VARCHAR[], given_code), given_code, '')
        ) AS likeness,
        copy_key IS NULL AS is_blank,
        is_short{% for n in range(1, texts + 1) %} AND text_{{ n }} IS NULL{% endfor %} AS is_vague
    FROM {{ ref('keyed') }}
),

common AS (SELECT likeness FROM alike WHERE is_vague GROUP BY likeness HAVING count(*) > 30)

SELECT posting_id, id, likeness, is_blank, NOT is_blank AND common.likeness IS NULL AS is_advert
FROM alike LEFT JOIN common USING (likeness)
