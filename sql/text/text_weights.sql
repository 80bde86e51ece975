-- Each term's weight times its IDF, with a column for each model. On a grid of 2^-20, sums of them are exact.
-- Terms are numbered densely, the commonest first, so that the join to them is a look-up that stays in the cache.
SELECT
    (row_number() OVER (ORDER BY terms.df DESC, terms.field, terms.term))::INTEGER AS term_id,
    packed_term(terms.field, one.word_id, coalesce(other.word_id, 0)) AS term_key,
    to_units(terms.idf * terms.idf) AS idf_squared,
    {% for member in range(n_models) %}
    on_grid(terms.weights[{{ member + 1 }}] / 1e6 * terms.idf, 4294967296) AS weight_{{ member }},
    {% endfor %}
FROM {{ ref('text_terms') }} AS terms
INNER JOIN {{ ref('text_dictionary') }} AS one ON split_part(terms.term, ' ', 1) = one.word
LEFT JOIN {{ ref('text_dictionary') }} AS other ON split_part(terms.term, ' ', 2) = other.word
