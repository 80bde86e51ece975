-- The distinct texts to match, with their words.
SELECT row_number() OVER (ORDER BY text)::INTEGER AS text_id, text, title_words(text) AS words
FROM (SELECT DISTINCT text FROM {{ ref('source') }} WHERE text IS NOT NULL) AS spelled
