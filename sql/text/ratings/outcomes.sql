-- The number of units with each outcome.
SELECT outcomes.outcome, count(consensus.unit) AS adverts
FROM (VALUES (1, 'yes'), (2, 'no'), (3, 'unclear'), (4, 'needs a rater')) AS outcomes (place, outcome)
LEFT JOIN {{ ref('consensus') }} AS consensus ON outcomes.outcome = consensus.outcome
GROUP BY outcomes.place, outcomes.outcome
ORDER BY outcomes.place
