-- The softmax of the first scores, as ln. Code 0 takes over the codes that are neither among the best three nor have
-- `min_odds` of the best.
WITH rated AS (
    SELECT
        *,
        ln(sum(exp(score)) OVER posting) AS ln_total,
        rank() OVER (posting ORDER BY code_id = 0 ASC, score DESC) <= 3
        OR exp(score - max(score) OVER posting) >= {{ min_odds }} AS is_listed
    FROM {{ ref('first_scores') }}
    WINDOW posting AS (PARTITION BY posting_id)
)

SELECT
    posting_id,
    if(is_listed, rated.code_id, 0) AS code_id,
    ln(sum(exp(score - ln_total))) AS first_score,
    any_value(ln_total) AS ln_total
FROM rated
GROUP BY ALL
