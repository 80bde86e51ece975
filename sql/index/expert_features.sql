-- The labels, the title, the group's name and the crosswalk are four experts, each with a lift for the codes that it
-- lists. `base` gives a code the probability that it has by the labels alone, and code 0 that of all which none lists.
-- The other features let an expert count less beside another, and let a code gain by its kin.
-- A posting's `novelty` is high if the labels are unsure, and its title is sure of codes that they do not list.
-- Only postings with a hint have rows.
WITH hints AS MATERIALIZED (SELECT * FROM {{ ref('hints') }}),

by_labels AS MATERIALIZED (
    SELECT posting_id, code_id, score FROM {{ ref('label_scores') }} SEMI JOIN hints USING (posting_id)
),

others AS (SELECT posting_id, score AS other_score FROM by_labels WHERE code_id = 0),

odds AS MATERIALIZED (
    SELECT said.*, codes.kin
    FROM (
        SELECT
            posting_id,
            code_id,
            {% for name in ['by_labels', 'by_title', 'by_name', 'by_official'] %}
            coalesce(max({{ name | identifier }}), 0) AS {{ name | identifier }},
            {% endfor %}
        FROM (
            SELECT * FROM hints
            UNION ALL BY NAME
            SELECT posting_id, code_id, if(code_id = 0, 0, exp(least(score - other_score, 12))) AS by_labels
            FROM by_labels INNER JOIN others USING (posting_id)
        ) AS listed
        GROUP BY posting_id, code_id
    ) AS said
    LEFT JOIN {{ ref('code_kin') }} AS codes ON said.code_id = codes.code_id
),

of_kin AS (
    SELECT posting_id, kin, count_sum(by_labels) AS kin_labels, count_sum(by_title) AS kin_title
    FROM odds
    GROUP BY posting_id, kin
),

postings AS (
    SELECT
        posting_id,
        (max(by_title) > 0)::DOUBLE AS has_title,
        (max(by_official) > 0)::DOUBLE AS has_official,
        (max(by_name + by_official) > 0)::DOUBLE AS has_group_hint,
        1 + count_sum(by_labels) AS all_labels,
        1 + count_sum(by_title) AS all_title,
        max(by_labels) / all_labels AS best_by_labels,
        count_sum(if(by_labels > 0, 0, by_title)) / all_title * (1 - best_by_labels) AS novelty
    FROM odds
    GROUP BY posting_id
)

SELECT
    posting_id,
    code_id,
    lift_of(by_labels) AS labels,
    if(code_id = 0, lift_of(1), labels) AS base,
    lift_of(by_title) AS title,
    lift_of(by_name) AS name,
    lift_of(by_official) AS official,
    (by_title > 0)::DOUBLE AS in_title_list,
    (by_labels > 0)::DOUBLE * has_title AS in_label_list,
    title * best_by_labels AS title_beside_sure_labels,
    (title - labels) * novelty AS title_where_novel,
    labels * has_title AS labels_beside_title,
    (code_id = 0)::DOUBLE * has_title AS none_beside_title,
    ln(1 + 100 * coalesce(kin_labels, 0) / all_labels) * has_title AS kin_by_labels,
    ln(1 + 100 * coalesce(kin_title, 0) / all_title) AS kin_by_title,
    labels * has_group_hint * (1 - has_title) AS labels_beside_group,
    (code_id = 0)::DOUBLE * has_group_hint AS none_beside_group,
    name * greatest(has_title, has_official) AS name_beside_others,
    official * has_title AS official_beside_title
FROM odds
INNER JOIN postings USING (posting_id)
LEFT JOIN of_kin USING (posting_id, kin)
