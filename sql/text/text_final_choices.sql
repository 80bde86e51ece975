-- What each contest chooses when it sees all the labelled adverts.
SELECT contest, setting, threshold, reaches_floor
FROM {{ ref('text_choices') }}
WHERE round = {{ n_folds }}
