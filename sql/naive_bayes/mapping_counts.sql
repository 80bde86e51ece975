-- One row: the sizes of a naive Bayes job.
SELECT
    count(*) FILTER (is_mapped) AS n_mapped,
    count(*) AS n_groups,
    (SELECT count(*) FROM {{ ref('classes') }}) AS n_classes,
    (SELECT count(*) FROM {{ ref('labelled') }}) AS n_documents,
    (SELECT count(*) FROM {{ ref('skill_names') }}) AS n_skills,
    (SELECT count(DISTINCT group_code) FROM {{ ref('unmapped_skills') }}) AS n_classified
FROM {{ ref('group_mapping') }}
