-- A digest of all that a model reads of each posting. It changes when the posting does.
WITH skills AS (
    SELECT list((stable_hash(skill) >> 20)::BIGINT ORDER BY skill_id) AS hashes FROM {{ ref('skill_names') }}
)

SELECT
    posting_id,
    code IS NOT NULL AS is_labelled,
    stable_hash(concat(
        id, chr(31), code, chr(31), group_code, chr(31), sector_code, chr(31), parent_code, chr(31),
        {% for n in range(1, covariates + 1) %}covariate_{{ n }}, chr(31), {% endfor %}
        {% for n in range(1, texts + 1) %}text_{{ n }}, chr(31), {% endfor %}
        list_sum(list_select(hashes, skill_ids))::BIGINT
    )) AS input_hash
FROM {{ ref('postings') }} CROSS JOIN skills
