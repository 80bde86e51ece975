-- The model's terms. `weights` has one for each model of the ensemble, in millionths.
SELECT terms.field, terms.term, vocabulary.df, round(vocabulary.idf, 12) AS idf, vocabulary.gain, fitted.weights
FROM {{ ref('vocabulary') }} AS vocabulary
INNER JOIN {{ ref('all_terms') }} AS terms ON vocabulary.term_id = terms.term_id
INNER JOIN {{ ref('fitted') }} AS fitted ON vocabulary.feature = fitted.feature
