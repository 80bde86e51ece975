-- Each word of each text with the one that follows it. A word that the dictionary lacks is NULL, and forms no pair.
-- A `stretch` is a run of up to 2^11 words, which bounds the sums of scoring.
WITH numbered AS MATERIALIZED (
    SELECT words.piece, words.place, dictionary.word_id
    FROM {{ ref('piece_words') }} AS words
    LEFT JOIN {{ ref('dictionary') }} AS dictionary ON words.word = dictionary.word
),

placed AS (
    SELECT
        pieces.advert::BIGINT * 256 + pieces.field AS text_id,
        pair_key(pieces.place, numbered.place) AS place,
        numbered.word_id
    FROM {{ ref('pieces') }} AS pieces
    INNER JOIN numbered ON pieces.piece = numbered.piece
)

SELECT
    (text_id >> 8)::INTEGER AS advert,
    (text_id & 255)::UTINYINT AS field,
    (row_number() OVER reading >> 11)::INTEGER AS stretch,
    word_id,
    if(lead(text_id) OVER reading = text_id, lead(word_id) OVER reading, NULL) AS next_id
FROM placed
WINDOW reading AS (ORDER BY text_id, place)
