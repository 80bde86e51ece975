-- The words to leave out, spelled as the adverts' words are.
SELECT DISTINCT unnest(text_words(word)) AS word
FROM {{ ref('stop_rows') }}
