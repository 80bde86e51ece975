-- Each posting's likeliest code and the runner-up. `method` says which scope spoke for it.
WITH leaders AS (
    SELECT
        posting_id,
        any_value(code) FILTER (rank = 1) AS best_code,
        any_value(probability) FILTER (rank = 1) AS confidence,
        any_value(code) FILTER (rank = 2) AS runner_up,
        any_value(probability) FILTER (rank = 2) AS runner_up_confidence
    FROM {{ ref('probabilities') }}
    WHERE rank <= 2
    GROUP BY posting_id
)

SELECT
    posting_id,
    leaders.best_code AS code,
    leaders.confidence,
    CASE
        WHEN asks.near_level = 'group' OR NOT {{ has_group }} THEN 'blend'
        WHEN asks.near_level = 'parent' THEN 'blend_parent'
        ELSE 'blend_global'
    END AS method,
    leaders.runner_up,
    leaders.runner_up_confidence
FROM {{ ref('asks') }} AS asks
INNER JOIN leaders USING (posting_id)
