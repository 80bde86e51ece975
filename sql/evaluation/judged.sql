-- The labelled postings, with what the metrics need to know of them. Twins have the same group, skills and texts.
SELECT
    posting_id,
    id,
    code AS truth,
    group_code,
    source_name,
    first_seen,
    last_seen,
    len(skill_ids) AS n_skills,
    if(
        len(skill_ids) > 0{% for n in range(1, texts + 1) %} OR text_{{ n }} IS NOT NULL{% endfor %},
        hash(group_code, list_sort(skill_ids){% for n in range(1, texts + 1) %}, text_{{ n }}{% endfor %}),
        NULL
    ) AS twin_key
FROM {{ ref('labelled') }}
