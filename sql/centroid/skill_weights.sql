-- Each known skill's squared weight under a distance.
WITH frequencies AS (
    SELECT skill_id, coalesce(counts.df, 0) AS df
    FROM {{ ref('model_skills') }}
    LEFT JOIN (SELECT skill_id, sum(m)::BIGINT AS df FROM {{ ref('pair_skills') }} GROUP BY skill_id) AS counts
        USING (skill_id)
)

SELECT
    skill_id,
    squared_weight(
        {{ distance }}, df, (SELECT sum(n_c) FROM {{ ref('pairs') }}), sum(df) OVER ()
    )::DECIMAL(38, 14) AS weight
FROM frequencies
