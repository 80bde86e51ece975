-- Each posting's tokens with what they say for each code, in its near scope and in its wide one.
-- Without `any_wide`, no posting has a wide scope, and that half is left out.
WITH numbered AS {{ 'MATERIALIZED' | safe if any_wide else 'NOT MATERIALIZED' | safe }} (
    SELECT * FROM {{ ref('token_ids') }}
),

asked AS (
    SELECT posting_id, near_id AS scope_id, source_of(kind_id, FALSE) AS source_id, token_id, scale FROM numbered
    {% if any_wide %}
    UNION ALL
    SELECT posting_id, wide_id, source_of(kind_id, TRUE), token_id, scale FROM numbered WHERE wide_id IS NOT NULL
    {% endif %}
),

known AS (
    SELECT * FROM {{ ref('said') }} WHERE scope_id IN (SELECT DISTINCT near_id FROM {{ ref('chunk_queries') }})
    {% if any_wide %}
    UNION ALL
    SELECT * FROM {{ ref('said') }} WHERE scope_id IN (SELECT DISTINCT wide_id FROM {{ ref('chunk_queries') }})
    {% endif %}
)

SELECT
    asked.* EXCLUDE (scope_id),
    COLUMNS(lambda name: list_contains({{ columns }}, name))
FROM asked
INNER JOIN known ON pair_key(asked.scope_id, asked.token_id) = pair_key(known.scope_id, known.token_id)
