-- For each held-out posting and each code that is likely or true: its probability, and the truth less that.
-- Postings that were asked without their group, or whose whole group was held out, stand for no others.
-- Nor do targeted reviews.
WITH asked AS (
    SELECT posting_id, if({{ has_group }}, held.group_code, 'all') AS group_code, held.source_name, held.true_id
    FROM {{ ref('held_out') }} AS held
    SEMI JOIN (SELECT posting_id FROM {{ ref('situations') }} WHERE NOT is_unseen) AS seen USING (posting_id)
    ANTI JOIN {{ ref('targeted') }} USING (posting_id)
    WHERE held.group_code IS DISTINCT FROM ''
),

truths AS (
    SELECT asked.posting_id, codes.code, 1 AS truth
    FROM asked INNER JOIN {{ ref('blend_codes') }} AS codes ON asked.true_id = codes.code_id
)

SELECT
    posting_id,
    asked.group_code,
    asked.source_name,
    code,
    coalesce(likely.probability, 0) AS probability,
    coalesce(truths.truth, 0) - coalesce(likely.probability, 0) AS residual
FROM {{ ref('probabilities') }} AS likely
FULL JOIN truths USING (posting_id, code)
INNER JOIN asked USING (posting_id)
