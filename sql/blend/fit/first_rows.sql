-- The features of the picked candidates, a column for each. Each kind of token gives five in each scope: the sums of
-- lift, share, profile and fitted weight, over the root of the number of tokens, and the peak of the shares.
WITH sums AS (
    SELECT
        posting_id,
        code_id,
        source_id,
        {% for feature in ['lift', 'share', 'profile', 'fitted'] %}
        sum(on_grid({{ feature | identifier }} * scale, 65536e0)) AS {{ feature | identifier }},
        {% endfor %}
        peak_of(sum(fourth_power(matches.share))) AS peak
    FROM {{ ref('feature_matches') }} AS matches
    SEMI JOIN {{ ref('picked') }} USING (posting_id, code_id)
    GROUP BY posting_id, code_id, source_id
),

spread AS (
    SELECT
        posting_id,
        code_id,
        {% for source in sources %}
        any_value({ lift: lift, share: share, profile: profile, fitted: fitted, peak: peak }) FILTER (
            source_id = source_of({{ source.kind_id }}, {{ source.is_wide }})
        ) AS {{ source.name | identifier }},
        {% endfor %}
    FROM sums
    GROUP BY posting_id, code_id
)

SELECT
    posting_id,
    code_id,
    queries.near_level,
    queries.left_out,
    picked.is_true,
    picked.stands_for,
    picked.is_contender,
    {% for feature in prior_features %}
    (
        coalesce(near.{{ feature | identifier }}, lacked.{{ feature | identifier }})
        + coalesce(wide.{{ feature | identifier }}, 0)
    )::FLOAT AS {{ ('prior.' ~ feature) | identifier }},
    {% endfor %}
    {% for source in sources %}
    {% for feature in token_features %}
    coalesce(spread.{{ source.name | identifier(feature) }}, 0)::FLOAT
        AS {{ (source.name ~ '.' ~ feature) | identifier }},
    {% endfor %}
    {% endfor %}
FROM {{ ref('picked') }} AS picked
INNER JOIN {{ ref('chunk_queries') }} AS queries USING (posting_id)
LEFT JOIN spread USING (posting_id, code_id)
LEFT JOIN (SELECT * RENAME (scope_id AS near_id) FROM {{ ref('priors') }}) AS near USING (near_id, code_id)
LEFT JOIN (SELECT * RENAME (scope_id AS wide_id) FROM {{ ref('priors') }}) AS wide USING (wide_id, code_id)
INNER JOIN (SELECT * EXCLUDE (code_id) FROM {{ ref('priors') }} WHERE code_id IS NULL) AS lacked
    ON queries.near_id = lacked.scope_id
