-- The words of each distinct piece, in order, without the stop words.
WITH cleaned AS (
    SELECT piece, text_words(piece) AS words
    FROM (SELECT DISTINCT piece FROM {{ ref('pieces') }}) AS pieces
)

SELECT spread.*
FROM (SELECT piece, unnest(range(len(words)))::INTEGER AS place, unnest(words) AS word FROM cleaned) AS spread
ANTI JOIN {{ ref('stop_words') }} AS stop_words ON spread.word = stop_words.word
