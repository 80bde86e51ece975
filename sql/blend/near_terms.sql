-- For each near scope: the codes that are always candidates, the prior of a code that it lacks, and each peak's weight.
WITH heads AS (
    SELECT
        scope_id,
        list(code_id) FILTER (in_head = 1 OR code_id = 0) AS head_ids,
        any_value(score) FILTER (code_id IS NULL) AS lacked_prior
    FROM {{ ref('priors') }}
    GROUP BY scope_id
),

peaks AS (
    SELECT
        left_out,
        near_level AS level,
        {% for source in peaks %}
        coalesce(any_value(peak) FILTER (evidence = {{ source.name }}), 0) AS {{ source.name | identifier }},
        {% endfor %}
    FROM {{ ref('weight_sets') }}
    GROUP BY left_out, near_level
)

SELECT scope_id AS near_id, scopes.wide_id, heads.head_ids, heads.lacked_prior, peaks.* EXCLUDE (left_out, level)
FROM {{ ref('blend_scopes') }} AS scopes
INNER JOIN heads USING (scope_id)
INNER JOIN peaks USING (left_out, level)
WHERE scopes.reach = 'near'
