-- Each term's weight times its IDF, in whole units. A column holds two models' weights, in 32 bits each, so that one
-- addition serves both. Terms are numbered densely, the commonest first, so the join to them is a cached look-up.
SELECT
    (row_number() OVER (ORDER BY terms.df DESC, terms.field, terms.term))::INTEGER AS term_id,
    packed_term(terms.field, one.word_id, coalesce(other.word_id, 0)) AS term_key,
    to_units(terms.idf * terms.idf) AS idf_squared,
    {% for pair in range((n_models + 1) // 2) %}
    coalesce((terms.weights[{{ 2 * pair + 2 }}] * terms.factor)::BIGINT, 0) * 4294967296
    + (terms.weights[{{ 2 * pair + 1 }}] * terms.factor)::BIGINT AS weights_{{ pair }},
    {% endfor %}
FROM (SELECT *, idf / 1e6 / {{ unit }} AS factor FROM {{ ref('terms') }}) AS terms
INNER JOIN {{ ref('dictionary') }} AS one ON split_part(terms.term, ' ', 1) = one.word
LEFT JOIN {{ ref('dictionary') }} AS other ON split_part(terms.term, ' ', 2) = other.word
