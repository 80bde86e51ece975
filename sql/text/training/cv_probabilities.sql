-- Each setting's probability for each advert in each round, from a model that did not learn from that advert.
-- A round's test adverts are scored by the fit that held out their outer fold, which is a fit of the last round.
SELECT
    folds.round,
    scores.setting,
    folds.example,
    folds.copy_id,
    folds.label,
    folds.fold IS NULL AS is_test,
    round(odds_to_probability(scales.slope * scores.score + scales.shift), 12) AS probability
FROM {{ ref('folds') }} AS folds
INNER JOIN {{ ref('cv_scores') }} AS scores
    ON folds.example = scores.example AND scores.round = if(folds.fold IS NULL, {{ n_folds }}, folds.round)
INNER JOIN {{ ref('scales') }} AS scales ON folds.round = scales.round AND scores.setting = scales.setting
