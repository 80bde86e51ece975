-- One method's answers on one split. Its top three are its code, then the codes that it scored, then the group's
-- commonest.
WITH trained AS MATERIALIZED (
    SELECT labelled.group_code, labelled.code, judged.advert_id
    FROM {{ ref('split_training') }} AS labelled INNER JOIN {{ ref('judged') }} AS judged USING (posting_id)
),

counts AS (
    SELECT group_code, code, count(*) AS n FROM trained GROUP BY ALL
),

answers AS MATERIALIZED (
    SELECT posting_id, predictions.code, predictions.confidence, predictions.method, to_code.group_code
    FROM {{ ref('predictions') }} AS predictions INNER JOIN {{ ref('split_test') }} AS to_code USING (posting_id)
),

ranked AS (
    SELECT posting_id, code, 3 AS tier, 0e0 AS score FROM answers WHERE code IS NOT NULL
    UNION ALL
    SELECT posting_id, code, 2, score FROM {{ ref('scores') }}
    UNION ALL
    SELECT answers.posting_id, commonest.code, 1, commonest.n
    FROM answers
    INNER JOIN (
        SELECT * FROM counts QUALIFY row_number() OVER (PARTITION BY group_code ORDER BY n DESC, code ASC) <= 3
    ) AS commonest USING (group_code)
),

top_three AS (
    SELECT posting_id, code, max(tier) AS best_tier, arg_max(score, tier) AS best_score
    FROM ranked
    GROUP BY posting_id, code
    QUALIFY row_number() OVER (PARTITION BY posting_id ORDER BY best_tier DESC, best_score DESC, code ASC) <= 3
)

SELECT
    {{ variant }} AS variant,
    {{ split }} AS split,
    answers.posting_id,
    answers.code,
    answers.confidence,
    answers.method,
    top_three.code IS NOT NULL AS in_top_three,
    coalesce(pools.n, 0) AS pool_size,
    judged.advert_id IN (SELECT trained.advert_id FROM trained) AS has_twin
FROM answers
INNER JOIN {{ ref('judged') }} AS judged ON answers.posting_id = judged.posting_id
LEFT JOIN top_three ON answers.posting_id = top_three.posting_id AND judged.truth = top_three.code
LEFT JOIN (SELECT group_code, sum(n) AS n FROM counts GROUP BY ALL) AS pools ON answers.group_code = pools.group_code
