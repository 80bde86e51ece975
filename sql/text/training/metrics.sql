-- Each contest's figures on the outer folds. ROC AUC is the folds' mean, as their probabilities may differ in scale.
WITH ranked AS (
    SELECT
        *,
        rank() OVER (PARTITION BY contest, round ORDER BY probability)
        + (count(*) OVER (PARTITION BY contest, round, probability) - 1) / 2 AS mid_rank
    FROM {{ ref('tested') }}
),

folds AS (
    SELECT
        contest,
        count(*) FILTER (label) AS n_yes,
        count(*) FILTER (NOT label) AS n_no,
        count(*) FILTER (label AND predicted) AS n_found,
        count(*) FILTER (NOT label AND predicted) AS n_false,
        (sum(mid_rank) FILTER (label) - n_yes * (n_yes + 1) / 2) / nullif(n_yes * n_no, 0) AS auc
    FROM ranked
    GROUP BY contest, round
)

SELECT
    contest AS classifier,
    sum(n_found) / greatest(sum(n_found + n_false), 1) AS precision,
    sum(n_found) / sum(n_yes) AS recall,
    (recall + 1 - sum(n_false) / sum(n_no)) / 2 AS balanced_accuracy,
    2 * sum(n_found) / sum(n_yes + n_found + n_false) AS f1,
    steady_sum(auc) / count(auc) AS roc_auc
FROM folds
GROUP BY contest
