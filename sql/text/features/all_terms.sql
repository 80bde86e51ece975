-- Every term of the labelled adverts. Terms are numbered in an order of chance, which breaks ties between them.
WITH spelled AS (
    SELECT terms.term_key, terms.field, concat_ws(' ', one.word, other.word) AS term
    FROM (SELECT DISTINCT term_key, field FROM {{ ref('mentions') }}) AS terms
    INNER JOIN {{ ref('dictionary') }} AS one ON first_word(terms.term_key) = one.word_id
    LEFT JOIN {{ ref('dictionary') }} AS other ON second_word(terms.term_key) = other.word_id
)

SELECT *, (row_number() OVER (ORDER BY field, stable_hash(term), term))::INTEGER AS term_id
FROM spelled
