-- A posting is 'copied' if it has a labelled copy, or else 'searched' if it has skills and its best code is in doubt.
SELECT
    asks.*,
    best.ln_total,
    best.confidence,
    CASE
        WHEN asks.copy_key IN (SELECT copies.copy_key FROM {{ ref('blend_copies') }} AS copies) THEN 'copied'
        WHEN len(asks.skill_ids) > 0 AND best.confidence < {{ doubt }} THEN 'searched'
        ELSE 'plain'
    END AS situation
FROM {{ ref('asks') }} AS asks
INNER JOIN (
    SELECT posting_id, exp(max(first_score)) AS confidence, any_value(ln_total) AS ln_total
    FROM {{ ref('shortlists') }} WHERE code_id > 0 GROUP BY posting_id
) AS best ON asks.posting_id = best.posting_id
