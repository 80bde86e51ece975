-- One row for each time that a text uses a term: a word, or two words in a row.
SELECT advert, field, stretch, packed_term(field, word_id, 0) AS term_key
FROM {{ ref('word_sequence') }}
WHERE word_id IS NOT NULL
UNION ALL
SELECT advert, field, stretch, packed_term(field, word_id, next_id) AS term_key
FROM {{ ref('word_sequence') }}
WHERE word_id IS NOT NULL AND next_id IS NOT NULL
