-- The result under the user's names, in the order of the ids: one row for each posting, given or imputed.
-- The id has its source's type. In an incremental run, a given code that is `unchanged` keeps its run.
SELECT
    cast_to_type(postings.id, {{ id_like | default('') }}) AS {{ id | identifier }},
    coalesce(postings.code, imputed.code) AS {{ target | identifier }},
    coalesce(imputed.confidence, 1) AS confidence,
    coalesce(imputed.method, given_method(reviews.id)) AS method,
    imputed.runner_up,
    imputed.runner_up_confidence,
    postings.code IS NULL AND wants_review(imputed.code, imputed.confidence, {{ threshold }}) AS needs_review,
    coalesce(imputed.run_id, {% if unchanged | default(none) %}unchanged.run_id, {% endif %}{{ run_id }}) AS run_id,
    imputed.model_id,
    {% if with_hash %}
    with_seal(if(reviews.id IS NULL, digests.input_hash, 0), seals.seal) AS input_hash,
    {% endif %}
    coalesce(postings.given_code, if(reviews.id IS NULL, postings.code, NULL)) AS given_code,
    {% for level in levels %}
    {% if level.code %}
    coalesce(level_of(cut.levels, {{ level.number }}), postings.code, imputed.code) AS {{ level.code | identifier }},
    {% endif %}
    CASE
        WHEN postings.code IS NOT NULL THEN 1
        WHEN imputed.code IS NULL THEN 0
        ELSE summed.{{ level.confidence | identifier }}
    END AS {{ level.confidence | identifier }},
    {% endfor %}
    {% if label | default(none) %}
    labels.label AS {{ label | identifier }},
    {% endif %}
    {% for name in carried | default([]) %}
    postings.carried_{{ loop.index }} AS {{ name | identifier }},
    {% endfor %}
FROM {{ ref('postings') }} AS postings
LEFT JOIN {{ ref('imputed_rows') }} AS imputed ON postings.posting_id = imputed.posting_id
LEFT JOIN {{ ref('reviews') }} AS reviews ON postings.id = reviews.id
{% if unchanged | default(none) %}
LEFT JOIN {{ ref('unchanged') }} AS unchanged
    ON postings.id = unchanged.id AND postings.code = unchanged.code AND given_method(reviews.id) = unchanged.method
{% endif %}
{% if with_hash %}
LEFT JOIN (SELECT * FROM {{ ref('posting_hashes') }} WHERE NOT is_labelled) AS digests
    ON postings.posting_id = digests.posting_id
LEFT JOIN (  -- a seal is slow to work out, so each code's is worked out once
    SELECT code, sealed(0::UBIGINT, code) AS seal
    FROM (SELECT code FROM {{ ref('postings') }} UNION SELECT code FROM {{ ref('imputed_rows') }}) AS codes
) AS seals ON coalesce(postings.code, imputed.code) IS NOT DISTINCT FROM seals.code
{% endif %}
{% if label | default(none) %}
LEFT JOIN {{ ref('labels') }} AS labels ON coalesce(postings.code, imputed.code) = labels.code
{% endif %}
{% if levels %}
LEFT JOIN {{ ref('code_levels') }} AS cut ON coalesce(postings.code, imputed.code) = cut.code
LEFT JOIN {{ ref('level_confidences') }} AS summed ON postings.posting_id = summed.posting_id
{% endif %}
{% if is_ordered | default(true) %}
ORDER BY postings.posting_id
{% endif %}
