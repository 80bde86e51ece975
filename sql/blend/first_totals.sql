-- For each posting: the ln of its candidates' summed odds, and the `bar` that a code must reach to be listed. That is
-- the third best code's score, or `min_odds` of the highest, code 0's included, if that is lower.
-- `other_score` is that of all which are not listed.
WITH bars AS (
    SELECT
        posting_id,
        max(score) AS top,
        max(if(code_id > 0, score, NULL), 3) AS best_scores,
        least(best_scores[-1], top + {{ ln_min_odds }}) AS bar
    FROM {{ ref('first_scores') }}
    GROUP BY posting_id
),

sums AS (
    SELECT
        posting_id,
        sum(on_grid(exp(score - top), 65536e0)) AS all_odds,
        sum(on_grid(if(code_id > 0 AND score >= bar, 0, exp(score - top)), 65536e0)) AS other_odds
    FROM {{ ref('first_scores') }} INNER JOIN bars USING (posting_id)
    GROUP BY posting_id
)

SELECT
    posting_id,
    bar,
    top + ln(all_odds) AS ln_total,
    top + ln(greatest(other_odds, 1e-11)) AS other_score,
    exp(best_scores[1] - ln_total) AS confidence
FROM bars INNER JOIN sums USING (posting_id)
