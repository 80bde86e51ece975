-- What a scope says of a code before any evidence, as features and as their weighed sum. A near scope also has a row
-- with no code, for the codes that it lacks, and one for code 0, which stands for all codes that are no candidates.
WITH scopes AS (SELECT * FROM {{ ref('blend_scopes') }}),

said AS (
    SELECT
        scopes.scope_id,
        counts.code_id,
        if(scopes.reach = 'near', ln(counts.n_code / scopes.n_scope), 0) AS near_rate,
        if(scopes.reach = 'wide', ln(counts.n_code / scopes.n_scope) / 3, 0) AS wide_rate,
        (scopes.reach = 'near' AND counts.is_head)::DOUBLE AS in_head
    FROM scopes INNER JOIN {{ ref('blend_priors') }} AS counts ON scopes.counted_in = counts.scope_id
    UNION ALL BY NAME
    SELECT scope_id, ln(0.3 / n_scope) AS near_rate, 1e0 AS lacked FROM scopes WHERE reach = 'near'
    UNION ALL BY NAME
    SELECT scope_id, 0 AS code_id, 1e0 AS other, ln(novelty) AS other_novelty, ln(n_scope) / 3 AS other_size
    FROM scopes
    WHERE reach = 'near'
)

SELECT
    said.scope_id,
    said.code_id,
    {% for feature in prior_features %}
    coalesce(said.{{ feature | identifier }}, 0) AS {{ feature | identifier }},
    {% endfor %}
    {% for feature in prior_features %}
    coalesce(said.{{ feature | identifier }}, 0) * weights.{{ feature | identifier }} +
    {% endfor %}
    0 AS score
FROM said
INNER JOIN scopes ON said.scope_id = scopes.scope_id
INNER JOIN {{ ref('weight_sets') }} AS weights
    ON scopes.left_out = weights.left_out AND scopes.level = weights.near_level AND weights.evidence = 'prior'
