-- Each contest's decision on each advert, by the choice made in the round in which that advert was a test.
SELECT
    choices.contest,
    scored.round,
    scored.copy_id,
    scored.label,
    scored.probability,
    (scored.probability >= choices.threshold) AS predicted
FROM {{ ref('cv_probabilities') }} AS scored
INNER JOIN {{ ref('choices') }} AS choices ON scored.round = choices.round AND scored.setting = choices.setting
WHERE scored.is_test
