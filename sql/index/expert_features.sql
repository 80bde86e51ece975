-- The labels, the title, the group's name and the crosswalk are four experts, each with a `lift` for the codes that it
-- lists. `base` gives a code the probability that it has by the labels alone, and code 0 that of all which none lists.
-- The other features let one expert count less beside another. Only postings with a hint have rows.
WITH hints AS MATERIALIZED (SELECT * FROM {{ ref('hints') }}),

by_labels AS MATERIALIZED (
    SELECT posting_id, code_id, score FROM {{ ref('label_scores') }} SEMI JOIN hints USING (posting_id)
),

others AS (SELECT posting_id, score AS other_score FROM by_labels WHERE code_id = 0),

lifts AS MATERIALIZED (
    SELECT
        posting_id,
        code_id,
        {% for name in ['labels', 'title', 'name', 'official'] %}
        lift_of(coalesce(max({{ ('by_' ~ name) | identifier }}), 0), n_all) AS {{ name | identifier }},
        {% endfor %}
        n_all
    FROM (
        SELECT * FROM hints
        UNION ALL BY NAME
        SELECT posting_id, code_id, if(code_id = 0, 0, exp(least(score - other_score, 12))) AS by_labels
        FROM by_labels INNER JOIN others USING (posting_id)
    ) AS said
    CROSS JOIN (SELECT count(*) AS n_all FROM {{ ref('blend_codes') }}) AS codes
    GROUP BY posting_id, code_id, n_all
),

postings AS (
    SELECT
        posting_id,
        count(*) - 1 AS n_listed,
        (max(title) > 0)::DOUBLE AS has_title,
        (max(official) > 0)::DOUBLE AS has_official,
        (max(name + official) > 0)::DOUBLE AS has_group_hint,
        1 - 1 / greatest((exp(max(labels)) - 1) / max(n_all), 1) AS sureness
    FROM lifts
    GROUP BY posting_id
)

SELECT
    posting_id,
    code_id,
    if(code_id = 0, ln(greatest(n_all - n_listed, 1)), labels) AS base,
    title,
    name,
    official,
    (title > 0)::DOUBLE AS in_title_list,
    title * sureness AS title_beside_sure_labels,
    labels * has_title AS labels_beside_title,
    (labels > 0)::DOUBLE * has_title AS in_label_list,
    (code_id = 0)::DOUBLE * has_title AS none_beside_title,
    labels * has_group_hint AS labels_beside_group,
    (code_id = 0)::DOUBLE * has_group_hint AS none_beside_group,
    name * greatest(has_title, has_official) AS name_beside_others,
    official * has_title AS official_beside_title
FROM lifts INNER JOIN postings USING (posting_id)
