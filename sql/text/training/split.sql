-- The adverts of one fit: those to learn from, and those held out to be scored.
SELECT advert, example, label, (fold = {{ fold }}) AS held_out
FROM {{ ref('folds') }}
WHERE round = {{ round }} AND fold IS NOT NULL
