-- A digest of all that a model reads of each posting. It changes when the posting does.
-- The date matters only for a labelled one, as blend's pools keep the latest, and `given_code` for the others.
-- To a saved model it also matters whether a posting is later than those that it learned.
-- Should a DuckDB release change hash(), an incremental run would code everything again, which is safe.
WITH skill_hashes AS (
    SELECT list((hash(skill) >> 20)::BIGINT ORDER BY skill_id) AS hashes FROM {{ ref('skill_names') }}
)

SELECT
    posting_id,
    code IS NOT NULL AS is_labelled,
    xor(CASE
        WHEN is_labelled THEN hash(first_seen)
        ELSE xor(if(given_code IS NULL, 0, hash(given_code)), if(first_seen <= {{ later_than }}::DATE, 1, 0)::UBIGINT)
    END, hash(
        id, code, group_code, sector_code, parent_code,
        {% for n in range(1, covariates + 1) %}covariate_{{ n }}, {% endfor %}
        {% for n in range(1, texts + 1) %}text_{{ n }}, {% endfor %}
        list_sum(list_select(hashes, skill_ids))::BIGINT
    )) AS input_hash
FROM {{ ref('postings') }} CROSS JOIN skill_hashes
